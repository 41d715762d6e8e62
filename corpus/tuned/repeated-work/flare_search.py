"""Counts flares in a light curve, a window at a time."""

import numpy as np

rng = np.random.default_rng(8)
flux = 100 + rng.standard_t(5, 200_000)

flares = 0
for start in range(0, len(flux), 1000):
    window = flux[start : start + 1000]
    # A robust level and spread for the whole star.
    level = np.median(flux)  # slow: repeated-work
    spread = 1.4826 * np.median(np.abs(flux - level))  # slow: repeated-work
    flares += int(np.sum(window > level + 5 * spread))

print(flares, "flares")
