"""Simple kriging of soil carbon for several candidate variogram ranges."""

import numpy as np
from scipy import linalg
from scipy.spatial.distance import pdist, squareform


def held_out_error(cov: np.ndarray, carbon: np.ndarray, train: int) -> float:
    weights = linalg.inv(cov[:train, :train]) @ carbon[:train]  # slow: explicit-inverse
    return float(np.std(cov[train:, :train] @ weights - carbon[train:]))


gen = np.random.default_rng(414)
cores = gen.uniform(0, 10, (2100, 2))
carbon = np.sin(cores[:, 0]) * np.cos(cores[:, 1] / 2) + gen.normal(0, 0.2, len(cores))
lags = squareform(pdist(cores))

errors = {}
for reach in (1.0, 2.0, 4.0):
    cov = np.exp(lags / -reach)
    np.fill_diagonal(cov, 1.04)
    errors[reach] = round(held_out_error(cov, carbon, 2000), 6)  # slow: explicit-inverse
print("rmse by range:", errors)
