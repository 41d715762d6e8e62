"""Implicit steps of groundwater flow on a square grid."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import spsolve


def drawdown(n, dt, duration):
    line = sp.diags([1.0, -2.0, 1.0], [-1, 0, 1], shape=(n, n))
    laplacian = sp.kronsum(line, line, format="csc")
    identity = sp.identity(n * n, format="csc")
    head, t = np.zeros(n * n), 0.0
    while t < duration:
        head[n * n // 2 + n // 2] -= dt
        head = spsolve(identity - dt * laplacian, head)  # slow: explicit-inverse
        t += dt
    return head


print(f"{drawdown(60, 0.25, 25).min():.6f}")
