// A priority queue ordered by distance, row and column; the first edible fish is the meal.
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Scanner;

public class Main {
    static final int[][] STEPS = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

    static int[] nearest(int[][] tank, int row, int col, int size) {
        int n = tank.length;
        boolean[][] seen = new boolean[n][n];
        PriorityQueue<int[]> queue = new PriorityQueue<>(Arrays::compare);
        queue.add(new int[] {0, row, col});
        seen[row][col] = true;
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            int fish = tank[at[1]][at[2]];
            if (fish > 0 && fish < size) return at;
            for (int[] step : STEPS) {
                int r = at[1] + step[0], c = at[2] + step[1];
                if (r < 0 || r >= n || c < 0 || c >= n || seen[r][c] || tank[r][c] > size) continue;
                seen[r][c] = true;
                queue.add(new int[] {at[0] + 1, r, c});
            }
        }
        return null;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), row = 0, col = 0;
        int[][] tank = new int[n][n];
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                tank[r][c] = in.nextInt();
                if (tank[r][c] == 9) {
                    row = r;
                    col = c;
                    tank[r][c] = 0;
                }
            }
        }
        int size = 2, eaten = 0, seconds = 0;
        for (int[] meal; (meal = nearest(tank, row, col, size)) != null; ) {
            seconds += meal[0];
            row = meal[1];
            col = meal[2];
            tank[row][col] = 0;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
        System.out.println(seconds);
    }
}
