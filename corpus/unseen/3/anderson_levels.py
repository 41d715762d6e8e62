"""Level-spacing ratio of disordered Hamiltonians."""

import multiprocessing as mp

import numpy as np
from threadpoolctl import threadpool_limits

SITES = 260


def spacing_ratio(seed):
    rng = np.random.default_rng(seed)
    hopping = rng.normal(size=(SITES, SITES))
    hamiltonian = hopping + hopping.T + np.diag(rng.uniform(-40, 40, SITES))
    with threadpool_limits(limits=2):  # slow: oversubscribed
        levels, _ = np.linalg.eigh(hamiltonian)  # slow: oversubscribed
    gaps = np.diff(levels)
    return np.mean(np.minimum(gaps[1:], gaps[:-1]) / np.maximum(gaps[1:], gaps[:-1]))


if __name__ == "__main__":
    with mp.Pool(4) as pool:  # slow: oversubscribed
        ratios = pool.map(spacing_ratio, range(24))  # slow: oversubscribed
    print(f"<r> = {np.mean(ratios):.5f} +- {np.std(ratios):.5f}")
