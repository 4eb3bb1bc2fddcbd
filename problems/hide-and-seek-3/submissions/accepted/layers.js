// One layer of positions per second; a teleport stays in its layer.
const [n, k] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const MAX = 100000;
const settled = new Uint8Array(MAX + 1);

let seconds = -1;
for (let layer = [n]; !settled[k]; seconds++) {
  const next = [];
  for (const x of layer) {
    if (x < 0 || x > MAX || settled[x]) continue;
    settled[x] = 1;
    layer.push(2 * x);
    next.push(x - 1, x + 1);
  }
  layer = next;
}
console.log(seconds);
