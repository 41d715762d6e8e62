"""Radar rainfall statistics around each gauge of a network."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np


def around_gauge(radar, row, col):
    window = radar[row - 8 : row + 9, col - 8 : col + 9]
    return window.mean(), window.max()


def main():
    rng = np.random.default_rng(40)
    radar = rng.exponential(2.0, (1000, 1000))
    gauges = rng.integers(10, 990, (90, 2))
    with ProcessPoolExecutor(max_workers=2) as pool:  # slow: pickling
        jobs = [pool.submit(around_gauge, radar, r, c) for r, c in gauges]  # slow: pickling
        stats = np.array([job.result() for job in jobs])  # slow: pickling
    print(f"areal mean {stats[:, 0].mean():.5f} mm, peak {stats[:, 1].max():.3f} mm")


if __name__ == "__main__":
    main()
