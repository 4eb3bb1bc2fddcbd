# Works back by halving even when walking the rest would be quicker.
def seconds(n, k):
    if k <= n:
        return n - k
    if k == 1:
        return 1
    if k % 2:
        return 1 + min(seconds(n, k - 1), seconds(n, k + 1))
    return seconds(n, k // 2)


print(seconds(*map(int, input().split())))
