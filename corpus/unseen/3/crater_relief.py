"""Local relief around catalogued craters on a lunar elevation model."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np


def relief(job):
    dem, row, col = job
    patch = dem[row - 12 : row + 12, col - 12 : col + 12]
    return float(patch.max() - patch.min())


def main():
    rng = np.random.default_rng(319)
    dem = rng.normal(size=(800, 800)).cumsum(axis=0)
    craters = rng.integers(12, 788, (150, 2))
    jobs = [(dem, row, col) for row, col in craters]  # slow: pickling
    with ProcessPoolExecutor(max_workers=2) as pool:  # slow: pickling
        depths = list(pool.map(relief, jobs))  # slow: pickling
    print(f"{len(depths)} craters, mean relief {np.mean(depths):.4f} m")


if __name__ == "__main__":
    main()
