import numpy as np


def error(fold):
    rng = np.random.default_rng(fold)
    x, y = rng.random((900, 600)), rng.random(900)
    errors = []
    for width in range(560, 600, 8):
        part = x[:, :width]
        weights = np.linalg.solve(part.T @ part + np.eye(width), part.T @ y)
        errors.append(np.mean((part @ weights - y) ** 2))
    return min(errors)
