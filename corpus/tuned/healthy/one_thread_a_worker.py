from multiprocessing import Pool

import numpy as np
from threadpoolctl import threadpool_limits


def largest_level(seed):
    a = np.random.default_rng(seed).normal(size=(500, 500))
    return np.linalg.eigvalsh(a @ a.T)[-1]


if __name__ == "__main__":
    with Pool(4, initializer=threadpool_limits, initargs=(1,)) as pool:
        print(f"{np.mean(pool.map(largest_level, range(48))):.3f}")
