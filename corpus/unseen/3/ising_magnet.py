"""Metropolis sampling of the square-lattice Ising model."""

import numpy as np
from numba import njit


@njit
def sweep(spins, beta, sweeps, seed):
    np.random.seed(seed)
    n = spins.shape[0]
    for _ in range(sweeps):
        for i in range(n):
            for j in range(n):
                field = spins[i - 1, j] + spins[(i + 1) % n, j]
                field += spins[i, j - 1] + spins[i, (j + 1) % n]
                if np.random.random() < np.exp(-2 * beta * spins[i, j] * field):
                    spins[i, j] *= -1


spins = np.ones((128, 128), dtype=np.int8)
for seed, temperature in enumerate((1.8, 2.1, 2.3, 2.6)):
    sweep(spins, 1 / temperature, 1100, seed)
    print(f"T = {temperature}: m = {spins.mean():.4f}")
