"""Priestley-Taylor evaporation over a gridded catchment."""

import math

import numpy as np

rng = np.random.default_rng(304)
ny, nx = 900, 1000
temp = rng.normal(17, 5, (ny, nx))
radiation = rng.uniform(2, 22, (ny, nx))
lai = rng.gamma(2.0, 1.1, (ny, nx))
GAMMA = 0.066

evap = np.zeros((ny, nx))
for j in range(ny):  # slow: python-loop
    for i in range(nx):  # slow: python-loop
        t = temp[j, i] + 237.3  # slow: python-loop
        slope = 2503 * math.exp(17.27 * temp[j, i] / t) / t**2  # slow: python-loop
        cover = 1 - math.exp(-0.5 * lai[j, i])  # slow: python-loop
        evap[j, i] = 0.514 * cover * radiation[j, i] * slope / (slope + GAMMA)  # slow: python-loop

print(f"mean {evap.mean():.5f} mm/day, 99th percentile {np.percentile(evap, 99):.4f}")
