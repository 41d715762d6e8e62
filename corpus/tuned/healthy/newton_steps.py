"""The Jacobian changes in place at each step, so each solve needs its own factors."""

import numpy as np

rng = np.random.default_rng(10)
n = 600
coupling = rng.normal(size=(n, n)) / n
jacobian = coupling.copy()
for load in np.linspace(1, 3, 9):
    u = np.ones(n)
    for _ in range(6):
        np.fill_diagonal(jacobian, coupling.diagonal() + 3 * u**2)
        u -= np.linalg.solve(jacobian, coupling @ u + u**3 - load)
print(f"{u.mean():.6f}")
