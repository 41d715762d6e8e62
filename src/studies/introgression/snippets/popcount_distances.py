import numpy as np


def fewest_differences(x, y):
    """x, y: 0/1 matrices of sites x haplotypes. Needs NumPy 2."""

    def words(matrix):
        packed = np.packbits(matrix.T, axis=1)
        padded = np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8)))
        return np.ascontiguousarray(padded).view(np.uint64)

    others = words(y)
    return min(np.bitwise_count(one ^ others).sum(axis=1).min() for one in words(x))
