"""Vibrational spectrum of a disordered ring as its springs are softened."""

import numpy as np
from scipy.linalg import eigvalsh

ATOMS = 520
rng = np.random.default_rng(56)
springs = rng.uniform(0.5, 1.5, ATOMS)
defects = rng.choice(ATOMS, 40, replace=False)


def frequencies(k):
    index = np.arange(ATOMS)
    dynamical = np.diag(k + np.roll(k, 1) + 0.01)
    dynamical[index, (index + 1) % ATOMS] = -k
    dynamical[(index + 1) % ATOMS, index] = -k
    return np.sqrt(eigvalsh(dynamical))


zero_point = []
for _ in range(45):
    zero_point.append(0.5 * frequencies(springs).sum())
    springs[defects] *= 0.95
print(f"zero-point energy falls from {zero_point[0]:.4f} to {zero_point[-1]:.4f}")
