"""Stiffness of a chain of springs with random cross-links."""

import numpy as np
import scipy.sparse as sp

rng = np.random.default_rng(3)
n = 1500
springs = [(i, (i + step) % n) for i in range(n) for step in (1, 7)]
stiffness = rng.uniform(1, 2, len(springs))

K = sp.csr_matrix((n, n))
for (a, b), k in zip(springs, stiffness):
    ends = [a, b]
    K[np.ix_(ends, ends)] += k * np.array([[1.0, -1.0], [-1.0, 1.0]])  # slow: sparse-format

u = np.sin(np.arange(n))
print(K.nnz, f"{u @ (K @ u):.6f}")
