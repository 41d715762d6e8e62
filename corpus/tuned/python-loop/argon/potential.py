import math

import numpy as np

SIGMA = 3.4


def lennard_jones(r):
    ratio = (SIGMA / r) ** 6
    return 4 * (ratio * ratio - ratio)


def total_energy(positions, cutoff):
    energy = 0.0
    contacts = 0
    for i in range(len(positions)):
        for j in range(i + 1, len(positions)):  # slow: python-loop
            offset = positions[i] - positions[j]
            r = math.sqrt(np.sum(offset**2))  # slow: python-loop
            if r > cutoff:
                continue
            energy += lennard_jones(r)
            contacts += 1
    return energy, contacts
