"""Lowest vibration modes of a drum skin with uneven density."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import eigsh


def stiffness(n):
    line = sp.lil_matrix((n, n))
    for i in range(n):
        line[i, i] = 2.0
        if i:
            line[i, i - 1] = line[i - 1, i] = -1.0
    return sp.kronsum(line, line, format="csc") * (n + 1) ** 2


n = 290
rng = np.random.default_rng(339)
mass = sp.diags(rng.uniform(0.8, 1.2, n * n), format="csc")
values = eigsh(stiffness(n), k=8, M=mass, sigma=0, v0=rng.random(n * n))[0]
print("frequencies", np.sqrt(np.sort(values)).round(4))
