from multiprocessing import Pool

import numpy as np


def spread(sample):
    rng = np.random.default_rng(0)
    return np.std([np.median(rng.choice(sample, len(sample))) for _ in range(40)])


if __name__ == "__main__":
    samples = np.random.default_rng(1).normal(size=(12, 100_000))
    with Pool(2) as pool:
        print(f"{np.mean(pool.map(spread, samples)):.5f}")
