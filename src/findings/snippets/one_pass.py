import numpy as np


def times_each(matrix, vectors):
    """[matrix @ v for v in vectors], reading the matrix once and not once for each vector."""
    return np.stack(vectors) @ matrix.T


def halve_the_bytes(matrix):
    """Convert once, outside the loop, and the vectors too. float32 keeps about 7 digits."""
    return matrix.astype(np.float32)
