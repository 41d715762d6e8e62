"""Transmission of filtered X-ray beams from tabulated attenuation coefficients."""

import os
import tempfile

import numpy as np


def write_table(path):
    kev = np.linspace(5, 150, 6000)
    jitter = np.random.default_rng(317).normal(1, 0.002, kev.size)
    np.savetxt(path, np.column_stack([kev, jitter * (2.6e4 / kev**3 + 0.15)]))


def transmission(path, kev, thickness):
    table = np.loadtxt(path)  # slow: repeated-read
    mu = np.interp(kev, table[:, 0], table[:, 1])
    return np.exp(-2.7 * mu * thickness)


with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "aluminium.dat")
    write_table(path)
    dose = 0.0
    for kev in np.linspace(20, 120, 280):  # slow: repeated-read
        dose += (120 - kev) * transmission(path, kev, 0.25)  # slow: repeated-read
print(f"relative dose {dose:.5f}")
