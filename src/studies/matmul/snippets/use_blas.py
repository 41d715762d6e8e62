import numpy as np


def product(a, b):
    """@ calls BLAS for float32 and float64. For integers it falls back to plain loops."""
    dtype = np.result_type(a, b, np.float32)
    return a.astype(dtype, copy=False) @ b.astype(dtype, copy=False)
