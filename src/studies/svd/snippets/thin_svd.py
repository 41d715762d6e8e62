import numpy as np


def decompose(a):
    """By default NumPy makes U and V square, which for a tall or wide matrix is mostly waste."""
    return np.linalg.svd(a, full_matrices=False)


def singular_values(a):
    """Where the vectors are not needed."""
    return np.linalg.svd(a, compute_uv=False)
