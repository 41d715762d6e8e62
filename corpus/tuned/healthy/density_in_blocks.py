"""A kernel density estimate, a few rows at a time."""

import numpy as np

samples = np.random.default_rng(12).normal(size=12000)
grid = np.linspace(-4, 4, 8000)
density = np.empty_like(grid)
for start in range(0, len(grid), 16):
    block = grid[start : start + 16]
    density[start : start + 16] = np.exp(-2 * (block[:, None] - samples) ** 2).mean(axis=1)
print(f"{density.max():.6f}")
