"""Flat Lambda-CDM background."""

import numpy as np

C_KMS = 299_792.458


def distance_table(omega_m, h0, zmax=3.0):
    z = np.linspace(0, zmax, 15_000)  # slow: repeated-work
    inv_e = (omega_m * (1 + z) ** 3 + 1 - omega_m) ** -0.5  # slow: repeated-work
    return z, C_KMS / h0 * (np.cumsum(inv_e) - inv_e[0]) * z[1]  # slow: repeated-work
