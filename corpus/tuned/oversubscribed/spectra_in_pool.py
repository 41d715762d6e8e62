import os
from multiprocessing import Pool

import numpy as np


def largest_level(seed):
    a = np.random.default_rng(seed).normal(size=(500, 500))
    return np.linalg.eigvalsh(a @ a.T)[-1]


if __name__ == "__main__":
    with Pool(os.cpu_count()) as pool:  # slow: oversubscribed
        levels = pool.map(largest_level, range(4 * os.cpu_count()))
    print(f"{np.mean(levels[:3]):.3f}")
