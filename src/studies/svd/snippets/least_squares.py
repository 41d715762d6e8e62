import numpy as np


def fit(a, y):
    """In place of np.linalg.solve(a.T @ a, a.T @ y). It goes through the SVD of a itself."""
    return np.linalg.lstsq(a, y, rcond=None)[0]
