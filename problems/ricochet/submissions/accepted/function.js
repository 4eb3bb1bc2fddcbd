// Function style: nothing is exported, and a trial call is left at the top level.
function solution(board) {
  const isFree = (r, c) => board[r] !== undefined && c >= 0 && c < board[r].length
    && board[r][c] !== "D";
  const row = board.findIndex((line) => line.includes("R"));
  const queue = [[row, board[row].indexOf("R"), 0]];
  const seen = new Set();
  for (const [r, c, moves] of queue) {
    if (board[r][c] === "G") return moves;
    if (seen.has(`${r},${c}`)) continue;
    seen.add(`${r},${c}`);
    for (const [dr, dc] of [[-1, 0], [0, -1], [0, 1], [1, 0]]) {
      let [nr, nc] = [r, c];
      while (isFree(nr + dr, nc + dc)) [nr, nc] = [nr + dr, nc + dc];
      queue.push([nr, nc, moves + 1]);
    }
  }
  return -1;
}

console.log(solution(["R.G", "...", "..."]));
