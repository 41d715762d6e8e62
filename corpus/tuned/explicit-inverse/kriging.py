"""Kriging with several ranges."""

import numpy as np

rng = np.random.default_rng(1)
x = np.sort(rng.uniform(0, 50, 1100))
y = np.sin(x) + 0.1 * rng.normal(size=x.size)
lag = np.abs(x[:, None] - x)
for reach in (0.5, 1.0, 2.0, 4.0, 8.0, 16.0):
    K = np.exp(-lag / reach) + 0.01 * np.eye(x.size)
    K_inv = np.linalg.inv(K)  # slow: explicit-inverse
    weights = K_inv @ y
    misfit = y @ K_inv @ y
    print(reach, f"{np.abs(weights).max():.5f} {misfit:.4f}")
