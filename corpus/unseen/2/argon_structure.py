"""Radial distribution function of a jittered argon lattice."""

import itertools as it
import math

import numpy as np


def radial_distribution(xyz: np.ndarray, box: float, bins: int = 60) -> np.ndarray:
    n = xyz.shape[0]
    width = box / 2 / bins
    hist = np.zeros(bins)
    for a in range(n):  # slow: python-loop
        for b in range(a + 1, n):  # slow: python-loop
            r2 = 0.0
            for axis in range(3):  # slow: python-loop
                d = abs(xyz[a, axis] - xyz[b, axis])  # slow: python-loop
                d = min(d, box - d)  # slow: python-loop
                r2 += d * d  # slow: python-loop
            shell = int(math.sqrt(r2) / width)  # slow: python-loop
            if shell < bins:  # slow: python-loop
                hist[shell] += 2  # slow: python-loop
    volume = 4 / 3 * math.pi * np.diff((width * np.arange(bins + 1)) ** 3)
    return hist / (volume * n * n / box**3)


if __name__ == "__main__":
    np.random.seed(104)
    lattice = 3.7 * np.array(list(it.product(range(10), repeat=3)))
    atoms = (lattice + 0.4 * np.random.randn(*lattice.shape)) % 37.0
    g = radial_distribution(atoms, 37.0)
    print(f"first peak g = {g.max():.5f} in shell {g.argmax()}")
