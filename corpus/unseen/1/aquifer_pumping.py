"""Seasonal drawdown in a layered aquifer whose conductance falls as it compacts."""

import numpy as np

rng = np.random.default_rng(5)
n_cells = 220
conductance = rng.lognormal(0.0, 0.4, n_cells + 1)


def flow_modes(k):
    operator = np.diag(k[:-1] + k[1:]) - np.diag(k[1:-1], 1) - np.diag(k[1:-1], -1)
    return np.linalg.eigh(operator)  # slow: repeated-work


head = np.zeros(n_cells)
wells = rng.choice(n_cells, 12, replace=False)
lowest = []
for year in range(4):
    for week in range(52):  # slow: repeated-work
        rates, shapes = flow_modes(conductance)  # slow: repeated-work
        head[wells] -= 0.4 + 0.3 * np.sin(2 * np.pi * week / 52)
        head = shapes @ (np.exp(-7.0 * rates) * (shapes.T @ head))
        lowest.append(head.min())
    conductance[1:] *= np.exp(0.03 * head)
    print(f"year {year}: mean head {head.mean():.5f} m")

print(f"deepest drawdown {min(lowest):.5f} m")
