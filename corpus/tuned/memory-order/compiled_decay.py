"""A tracer that decays on a grid while a source feeds it."""

import numpy as np
from numba import njit


@njit
def advance(tracer, source, rate):
    rows, columns = tracer.shape
    for j in range(columns):  # slow: memory-order
        for i in range(rows):  # slow: memory-order
            tracer[i, j] = rate * tracer[i, j] + source[i, j]  # slow: memory-order


source = np.random.default_rng(5).random((2048, 2048))
tracer = np.zeros_like(source)
for _ in range(15):
    advance(tracer, source, 0.9)
print(f"{tracer.mean():.6f}")
