"""Leading modes of a pressure field by subspace iteration."""

import numpy as np

rng = np.random.default_rng(331)
days, cells, modes = 3000, 2200, 100
patterns = rng.normal(size=(5, cells))
field = rng.normal(size=(days, 5)) @ patterns + rng.normal(0, 3, (days, cells))
field -= field.mean(axis=0)


def leading_modes(field, sweeps):
    basis = rng.normal(size=(cells, modes))
    for _ in range(sweeps):
        basis = field.T @ (field @ basis)
        basis /= np.linalg.norm(basis, axis=0)
    return np.linalg.qr(basis)[0]


explained = (field @ leading_modes(field, 12)).var(axis=0) / field.var(axis=0).sum()
print(f"explained variance {explained.sum():.4f}")
