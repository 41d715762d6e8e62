"""Diffusion on a ring, with a matrix built as LIL and used as CSR."""

import numpy as np
import scipy.sparse as sp

n = 20_000
step = sp.lil_matrix((n, n))
for i in range(n):
    step[i, i] = 0.5
    step[i, i - 1] = 0.5
step = step.tocsr()
density = np.sin(np.arange(n)) ** 2
for _ in range(15_000):
    density = step @ density
print(f"{density.max():.6f}")
