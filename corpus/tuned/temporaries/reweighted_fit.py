"""Logistic regression by iteratively reweighted least squares."""

import numpy as np

rng = np.random.default_rng(8)
X = rng.normal(size=(3500, 10))
y = (rng.random(3500) < 1 / (1 + np.exp(-X[:, 0]))).astype(float)
beta = np.zeros(10)
for _ in range(14):
    p = 1 / (1 + np.exp(-X @ beta))
    W = np.diag(p * (1 - p))  # slow: temporaries
    information = X.T @ W @ X  # slow: temporaries
    beta = beta + np.linalg.solve(information, X.T @ (y - p))
print(beta.round(5))
