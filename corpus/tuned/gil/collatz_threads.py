from concurrent.futures import ThreadPoolExecutor


def longest_chain(start):
    best = 0
    for n in range(start, start + 10_000):
        steps = 0
        while n > 1:
            n = 3 * n + 1 if n % 2 else n // 2
            steps += 1
        best = max(best, steps)
    return best


if __name__ == "__main__":
    with ThreadPoolExecutor(max_workers=4) as pool:  # slow: gil
        print(list(pool.map(longest_chain, range(1, 80_000, 10_000))))
