"""Radial distribution function of a periodic argon configuration."""

from math import sqrt

from numpy import arange, pi, random, zeros

BOX, NBINS = 34.0, 80


def pair_histogram(x, y, z):
    counts = zeros(NBINS)
    width = BOX / 2 / NBINS
    for a in range(len(x)):  # slow: python-loop
        for b in range(a):  # slow: python-loop
            dx = (x[a] - x[b] + BOX / 2) % BOX - BOX / 2  # slow: python-loop
            dy = (y[a] - y[b] + BOX / 2) % BOX - BOX / 2  # slow: python-loop
            dz = (z[a] - z[b] + BOX / 2) % BOX - BOX / 2  # slow: python-loop
            r = sqrt(dx * dx + dy * dy + dz * dz)  # slow: python-loop
            if r < BOX / 2:  # slow: python-loop
                counts[int(r / width)] += 2  # slow: python-loop
    return counts


atoms = 1300
x, y, z = random.default_rng(306).uniform(0, BOX, (3, atoms))
edges = arange(NBINS + 1) * BOX / 2 / NBINS
shells = 4 / 3 * pi * (edges[1:] ** 3 - edges[:-1] ** 3)
g = pair_histogram(x, y, z) / (shells * atoms**2 / BOX**3)
print(f"g(r) tail {g[-20:].mean():.5f}, maximum {g.max():.4f}")
