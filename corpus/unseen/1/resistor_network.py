"""Effective resistance of a disordered square film."""

import warnings

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import spsolve

warnings.simplefilter("ignore")
SIDE = 48
n = SIDE * SIDE
rng = np.random.default_rng(1)

bonds = [(k, k + 1) for k in range(n) if (k + 1) % SIDE]
bonds += [(k, k + SIDE) for k in range(n - SIDE)]
g = rng.lognormal(0, 0.8, len(bonds))

coupling = sp.csr_matrix((n, n))
for (a, b), value in zip(bonds, g):  # slow: sparse-format
    coupling[a, b] = value  # slow: sparse-format
    coupling[b, a] = value  # slow: sparse-format

laplacian = (sp.diags(np.asarray(coupling.sum(axis=1)).ravel()) - coupling).tocsc()
current = np.zeros(n - 1)
current[0] = 1.0
potential = spsolve(laplacian[:-1, :-1], current)
print(f"{coupling.nnz} couplings, corner to corner {potential[0]:.6f} ohm")
