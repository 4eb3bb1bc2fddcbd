# Lacks the base case for K = 1, so from N = 0 it goes from 1 to 2 and back for ever.
def seconds(n, k):
    if k <= n:
        return n - k
    if k % 2:
        return 1 + min(seconds(n, k - 1), seconds(n, k + 1))
    return min(k - n, seconds(n, k // 2))


print(seconds(*map(int, input().split())))
