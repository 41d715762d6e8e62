"""Compare an ocean glider's temperatures with a gridded climatology."""

import numpy as np
import scipy.interpolate

lon = np.linspace(-30, -10, 81)
lat = np.linspace(35, 50, 61)
depth = np.linspace(0, 1000, 41)
climatology = (22 - 0.5 * (lat[:, None] - 35)) * np.exp(-depth / 700) + lon[:, None, None] / 30
expected_at = scipy.interpolate.RegularGridInterpolator((lon, lat, depth), climatology)

rng = np.random.default_rng(124)
s = np.linspace(0, 1, 11_000)
track = np.c_[-28 + 15 * s, 38 + 9 * s**2, 480 * (1 - np.cos(300 * s))]
measured = 18 * np.exp(-track[:, 2] / 700) + rng.normal(0, 0.2, s.size)

anomaly = []
for fix, reading in zip(track, measured, strict=True):  # slow: tiny-calls
    anomaly.append(reading - expected_at(fix)[0])  # slow: tiny-calls

print(f"bias {np.mean(anomaly):+.5f} K, rms {np.std(anomaly):.5f} K")
