"""The largest count of each gene, from a matrix of cells by genes."""

import numpy as np
from scipy import sparse


def peaks(counts):
    return [counts[:, gene].max() for gene in range(counts.shape[1])]  # slow: sparse-format


rng = np.random.default_rng(8)
cells, genes = rng.integers(0, 4000, 600_000), rng.integers(0, 700, 600_000)
matrix = sparse.csr_matrix((np.ones(len(cells)), (cells, genes)))
print(sum(peaks(matrix)))
