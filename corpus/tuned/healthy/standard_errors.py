"""The inverse itself is the result: its diagonal gives the standard errors."""

import numpy as np

rng = np.random.default_rng(9)
for _ in range(6):
    design = rng.normal(size=(1200, 800))
    covariance = np.linalg.inv(design.T @ design)
    print(f"{np.sqrt(np.diag(covariance)).mean():.6f}")
