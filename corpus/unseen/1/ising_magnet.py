"""Magnetisation of the square-lattice Ising model near its transition."""

import numpy as np
from numba import njit


@njit
def sweep(spins, beta, sweeps, seed):
    np.random.seed(seed)
    n = spins.shape[0]
    for _ in range(sweeps):
        for i in range(n):
            for j in range(n):
                near = spins[i - 1, j] + spins[(i + 1) % n, j]
                near += spins[i, j - 1] + spins[i, (j + 1) % n]
                cost = 2 * spins[i, j] * near
                if cost <= 0 or np.random.random() < np.exp(-beta * cost):
                    spins[i, j] = -spins[i, j]


lattice = np.ones((96, 96), dtype=np.int64)
for seed, temperature in enumerate((1.9, 2.1, 2.25, 2.5)):
    sweep(lattice, 1 / temperature, 1900, seed)
    print(f"T = {temperature}: m = {abs(lattice.mean()):.4f}")
