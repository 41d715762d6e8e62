"""Monte Carlo transmission of neutrons through slabs of several thicknesses."""

import random
from concurrent.futures import ThreadPoolExecutor


def transmitted(thickness, histories=110_000):
    rng = random.Random(thickness)
    through = 0
    for _ in range(histories):  # slow: gil
        depth, cosine = 0.0, 1.0
        while 0 <= depth < thickness and rng.random() > 0.08:  # slow: gil
            depth += cosine * rng.expovariate(1.0)  # slow: gil
            cosine = rng.uniform(-1, 1)  # slow: gil
        through += depth >= thickness
    return through / histories


slabs = [2, 3, 4, 5, 6, 8]
with ThreadPoolExecutor(max_workers=2) as pool:  # slow: gil
    fractions = list(pool.map(transmitted, slabs))  # slow: gil
for slab, fraction in zip(slabs, fractions):
    print(f"{slab} mean free paths: {fraction:.5f}")
