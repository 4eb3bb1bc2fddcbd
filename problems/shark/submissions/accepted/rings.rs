// Spreads out one ring of cells at a time and takes the least edible cell of a ring.
use std::io::Read;

fn nearest(tank: &[u32], n: usize, from: usize, size: u32) -> Option<(u32, usize)> {
    let mut seen = vec![false; n * n];
    seen[from] = true;
    let mut ring = vec![from];
    let mut distance = 0;
    while !ring.is_empty() {
        if let Some(&meal) = ring.iter().filter(|&&at| (1..size).contains(&tank[at])).min() {
            return Some((distance, meal));
        }
        let mut next = Vec::new();
        for at in ring {
            let (r, c) = (at / n, at % n);
            let around = [(r.wrapping_sub(1), c), (r, c.wrapping_sub(1)), (r, c + 1), (r + 1, c)];
            for &(r, c) in &around {
                if r < n && c < n && !seen[r * n + c] && tank[r * n + c] <= size {
                    seen[r * n + c] = true;
                    next.push(r * n + c);
                }
            }
        }
        ring = next;
        distance += 1;
    }
    None
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let mut tank: Vec<u32> = numbers.collect();
    let mut at = tank.iter().position(|&cell| cell == 9).unwrap();
    tank[at] = 0;

    let (mut size, mut eaten, mut seconds) = (2, 0, 0);
    while let Some((distance, meal)) = nearest(&tank, n, at, size) {
        seconds += distance;
        at = meal;
        tank[at] = 0;
        eaten += 1;
        if eaten == size {
            size += 1;
            eaten = 0;
        }
    }
    println!("{}", seconds);
}
