"""Rosenbluth sampling of self-avoiding polymer chains."""

import random
from multiprocessing import Pool

MOVES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def sample(seed, chains=7000, length=40):
    rng = random.Random(seed)
    total = extent = 0.0
    for _ in range(chains):
        x, y, weight, seen = 0, 0, 1.0, {(0, 0)}
        for _ in range(length):
            free = [(x + a, y + b) for a, b in MOVES if (x + a, y + b) not in seen]
            weight *= len(free) / 3
            if not free:
                break
            x, y = rng.choice(free)
            seen.add((x, y))
        total += weight
        extent += weight * (x * x + y * y)
    return extent / total


if __name__ == "__main__":
    with Pool(2) as pool:
        results = pool.map(sample, range(6))
    print(f"<R^2> = {sum(results) / len(results):.3f}")
