import numpy as np
from numba import njit


def relax(field, rate):
    @njit  # slow: jit-compile
    def sweep(u):
        for i in range(1, len(u) - 1):
            u[i] += rate * (u[i - 1] - 2 * u[i] + u[i + 1])

    for _ in range(50):
        sweep(field)
    return field.max()


for rate in np.linspace(0.05, 0.45, 12):
    print(f"{relax(np.sin(np.arange(300.0)), rate):.6f}")
