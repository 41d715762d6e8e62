"""Marginal likelihood of stellar activity models for a radial-velocity series."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve, toeplitz

NIGHTS = 2000


def evidence(velocity: np.ndarray, period: float) -> float:
    lag = np.arange(NIGHTS)
    column = 4 * np.exp(-lag / 150 - 2 * np.sin(np.pi * lag / period) ** 2)
    column[0] += 1.0
    factor = cho_factor(toeplitz(column).T, overwrite_a=True, check_finite=False)
    misfit = velocity @ cho_solve(factor, velocity, check_finite=False)
    return -0.5 * misfit - np.log(factor[0].diagonal()).sum()


rng = np.random.default_rng(130)
rv = 2 * np.sin(2 * np.pi * np.arange(NIGHTS) / 26) + rng.normal(size=NIGHTS)
scores = {period: evidence(rv, period) for period in range(21, 31)}
best = max(scores, key=scores.get)
print(f"rotation period {best} d, log evidence {scores[best]:.4f}")
