"""Creep of a plate on an elastic bed under a moving wheel load."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

SIDE = 130


def load_at(position: float) -> np.ndarray:
    axis = np.linspace(0, 1, SIDE)
    return np.outer(np.exp(-300 * (axis - position) ** 2), np.exp(-300 * (axis - 0.5) ** 2))


second = sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(SIDE, SIDE))
system = splu((sparse.kronsum(second, second) + 0.2 * sparse.identity(SIDE**2)).tocsc())

sag = np.zeros(SIDE**2)
deepest = []
while len(deepest) < 600:
    sag = system.solve(0.19 * sag + load_at(len(deepest) / 600).ravel())
    deepest.append(sag.max())
print(f"deepest sag {max(deepest):.5f} mm")
