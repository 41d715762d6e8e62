"""Distance covered by an ocean glider from its dead-reckoned positions."""

import math as m

import numpy.random as npr

EARTH_KM = 6371.0
FIXES = 700_000

gen = npr.default_rng(405)
lat = 0.8 + gen.normal(0, 2e-6, FIXES).cumsum()
lon = -0.4 + gen.normal(1e-7, 2e-6, FIXES).cumsum()

total = longest = 0.0
k = 1
while k < FIXES:  # slow: python-loop
    north = m.sin((lat[k] - lat[k - 1]) / 2) ** 2  # slow: python-loop
    east = m.sin((lon[k] - lon[k - 1]) / 2) ** 2  # slow: python-loop
    chord = north + m.cos(lat[k]) * m.cos(lat[k - 1]) * east  # slow: python-loop
    leg = 2 * EARTH_KM * m.asin(m.sqrt(chord))  # slow: python-loop
    total += leg  # slow: python-loop
    longest = max(longest, leg)  # slow: python-loop
    k += 1  # slow: python-loop

print(f"{total:.3f} km in all, longest leg {1000 * longest:.2f} m")
