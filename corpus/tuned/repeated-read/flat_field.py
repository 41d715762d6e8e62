"""Corrects each exposure by the detector's flat field."""

import numpy as np

rng = np.random.default_rng(1)
np.savetxt("flat.txt", rng.uniform(0.9, 1.1, (200, 200)))

total = 0.0
for _ in range(80):
    exposure = rng.normal(50, 7, (200, 200))
    flat = np.loadtxt("flat.txt")  # slow: repeated-read
    total += (exposure / flat).mean()
print(f"{total / 80:.5f}")
