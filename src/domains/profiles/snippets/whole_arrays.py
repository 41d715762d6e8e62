import numpy as np


def clipped(values, low, high):
    # Before: for i in range(len(values)): out[i] = np.clip(values[i], low, high)
    return np.clip(values, low, high)
