"""Monte Carlo leakage of neutrons through slabs of several thicknesses."""

import math
import random
from concurrent.futures import ThreadPoolExecutor


def leakage(thickness, histories=110_000):
    rng = random.Random(int(thickness * 100))
    escaped = 0
    for _ in range(histories):  # slow: gil
        x, mu = 0.0, 1.0
        while 0.0 <= x < thickness:  # slow: gil
            x -= mu * math.log(1.0 - rng.random())  # slow: gil
            if x >= thickness:  # slow: gil
                escaped += 1
            elif rng.random() < 0.08:  # slow: gil
                break
            mu = 2.0 * rng.random() - 1.0  # slow: gil
    return escaped / histories


if __name__ == "__main__":
    slabs = [2.0, 3.0, 4.0, 5.0, 6.0, 8.0]
    with ThreadPoolExecutor(max_workers=2) as pool:  # slow: gil
        fractions = list(pool.map(leakage, slabs))  # slow: gil
    for slab, fraction in zip(slabs, fractions):
        print(f"{slab:.0f} mean free paths: {fraction:.5f}")
