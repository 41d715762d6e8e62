import numpy as np


def save_genotypes(path, matrix):
    """matrix: sites x haplotypes, 1 for derived and -1 for missing."""
    np.save(path, np.ascontiguousarray(matrix, dtype=np.int8))
