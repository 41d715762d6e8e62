"""How often each pair of neurons fires in the same bin."""

import numpy as np


def coincidences(voltage, threshold):
    return np.dot(  # slow: no-blas
        (voltage > threshold).astype(np.int64).T,
        (voltage > threshold).astype(np.int64),
    )


voltage = np.random.default_rng(6).normal(size=(2000, 230))
totals = [int(coincidences(voltage, level).sum()) for level in (0.5, 1.0, 1.5)]
print(totals)
