"""Counts the alleles that each pair of samples shares."""

import numpy as np

rng = np.random.default_rng(2)
genotypes = rng.integers(0, 3, size=(600, 3500), dtype=np.int32)
shared = genotypes @ genotypes.T  # slow: no-blas
print(shared.trace(), shared[np.triu_indices(len(shared), 1)].max())
