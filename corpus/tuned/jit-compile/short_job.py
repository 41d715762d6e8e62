"""One of many small jobs, each of which starts Python anew."""

import numpy as np
from numba import njit


@njit  # slow: jit-compile
def summary(counts):
    return np.median(counts), counts.std()


print(summary(np.arange(1000.0) % 37))
