# Works back from the hider: halve an even position, or else step to either even neighbour.
def seconds(n, k):
    if k <= n:
        return n - k
    if k == 1:
        return 1
    if k % 2:
        return 1 + min(seconds(n, k - 1), seconds(n, k + 1))
    return min(k - n, seconds(n, k // 2))


print(seconds(*map(int, input().split())))
