"""A compiled loop that follows the order of a Fortran array."""

import numpy as np
from numba import njit


@njit
def relax(field, target):
    for j in range(field.shape[1]):
        for i in range(field.shape[0]):
            field[i, j] += 0.01 * (target[i, j] - field[i, j])


target = np.random.default_rng(6).random((1500, 1500)).T
field = np.zeros((1500, 1500), order="F")
for _ in range(200):
    relax(field, target)
print(f"{field.mean():.6f}")
