"""Absolute magnitudes of a mock redshift survey."""

import numpy as np
from cosmology import distance_table

OMEGA_M, H0 = 0.31, 67.7


def absolute_magnitude(z, apparent):
    grid, distance = distance_table(OMEGA_M, H0)  # slow: repeated-work
    mpc = (1 + z) * np.interp(z, grid, distance)
    return apparent - 5 * np.log10(mpc) - 25


def main():
    rng = np.random.default_rng(303)
    redshifts = rng.uniform(0.02, 1.4, 2600)
    apparent = rng.normal(21.5, 1.1, redshifts.size)
    mags = [absolute_magnitude(z, m) for z, m in zip(redshifts, apparent)]  # slow: repeated-work
    print(f"median M = {np.median(mags):.4f}, brightest = {min(mags):.4f}")


if __name__ == "__main__":
    main()
