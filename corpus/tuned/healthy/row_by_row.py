"""Autoregressive series, stepped along contiguous rows."""

import numpy as np

rng = np.random.default_rng(7)
series = np.zeros((2000, 20_000), dtype=np.float32)
for t in range(1, len(series)):
    series[t] = 0.95 * series[t - 1] + rng.standard_normal(20_000, dtype=np.float32)
print(f"{series[-1].std():.4f}")
