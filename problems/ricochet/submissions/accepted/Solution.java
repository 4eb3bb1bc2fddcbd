// Function style: a class that is not public, with an instance method.
import java.util.ArrayDeque;
import java.util.Queue;

class Solution {
    private static final int[][] STEPS = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

    private static boolean isFree(String[] board, int r, int c) {
        return r >= 0 && r < board.length && c >= 0 && c < board[r].length()
                && board[r].charAt(c) != 'D';
    }

    public int solution(String[] board) {
        boolean[][] seen = new boolean[board.length][board[0].length()];
        Queue<int[]> queue = new ArrayDeque<>();
        for (int r = 0; r < board.length; r++) {
            if (board[r].contains("R")) queue.add(new int[] {r, board[r].indexOf('R'), 0});
        }
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (board[at[0]].charAt(at[1]) == 'G') return at[2];
            if (seen[at[0]][at[1]]) continue;
            seen[at[0]][at[1]] = true;
            for (int[] step : STEPS) {
                int r = at[0], c = at[1];
                while (isFree(board, r + step[0], c + step[1])) {
                    r += step[0];
                    c += step[1];
                }
                queue.add(new int[] {r, c, at[2] + 1});
            }
        }
        return -1;
    }
}
