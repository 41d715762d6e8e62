import os
from multiprocessing import Pool

import numpy as np


def largest_level(seed):
    """By repeated squaring."""
    a = np.random.default_rng(seed).random((600, 600))
    power = a
    for _ in range(12):
        power = power @ power
        power /= power[0, 0]
    return (a[0] @ power[:, 0]) / power[0, 0]


if __name__ == "__main__":
    with Pool(os.cpu_count()) as pool:  # slow: oversubscribed
        levels = pool.map(largest_level, range(4 * os.cpu_count()))
    print(f"{np.mean(levels[:4]):.3f}")
