"""Prints the best seconds of each peer of ema or glm, on one thread, as JSON."""

import json
import sys
import timeit

import numba
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

LOOKBACK = 90
random = np.random.default_rng(1)


@numba.njit
def ema_loops(x, a, out):
    for path in range(x.shape[0]):
        average = out[path, 0] = x[path, 0]
        for t in range(1, x.shape[1]):
            average += a * (x[path, t] - average)
            out[path, t] = average


def ema(paths, steps):
    x = 100 * np.exp(random.normal(0, 0.006, (paths, steps)).cumsum(axis=1))
    out = np.empty_like(x)
    # pandas works column by column, so each column is given as one run of memory.
    frame = pd.DataFrame(x.T, copy=False)
    peers = {
        "pandas": lambda: frame.ewm(span=LOOKBACK, adjust=False).mean(),
        "Numba": lambda: ema_loops(x, 2 / (LOOKBACK + 1), out),
    }
    peers["Numba"]()
    np.testing.assert_allclose(out.T, peers["pandas"](), rtol=1e-12)
    return peers


def glm(rows, predictors):
    # Column by column, as in Stan and in whyslow. NumPy is faster with that too.
    x = random.normal(size=(predictors, rows)).T
    y, beta, sigma = random.normal(size=rows), random.normal(size=predictors), 1.5

    def gradient(z, coefficients):
        residuals = y - z @ coefficients
        squares = residuals @ residuals
        return squares, residuals @ z / sigma**2, squares / sigma**3 - rows / sigma

    return {
        "NumPy, X * 2": lambda: gradient(x * 2, beta),
        "NumPy, 2 * beta": lambda: gradient(x, 2 * beta),
    }


peers = {"ema": ema, "glm": glm}[sys.argv[1]](*map(int, sys.argv[2:]))
with threadpool_limits(1):
    best = {name: min(timeit.repeat(work, number=1, repeat=9)) for name, work in peers.items()}
print(json.dumps(best))
