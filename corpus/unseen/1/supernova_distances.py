"""Grid fit of the Hubble constant to a mock type Ia supernova sample."""

import numpy as np
from scipy.integrate import cumulative_trapezoid

C_KMS = 299792.458
OMEGA_M = 0.31


def comoving_table(omega_m, z_max=2.0, n=120_000):
    z = np.linspace(0.0, z_max, n)
    expansion = np.sqrt(omega_m * (1 + z) ** 3 + 1 - omega_m)
    return z, cumulative_trapezoid(1 / expansion, z, initial=0.0)


def modulus(redshift, h0, omega_m):
    grid, chi = comoving_table(omega_m)  # slow: repeated-work
    d_lum = (1 + redshift) * C_KMS / h0 * np.interp(redshift, grid, chi)
    return 5 * np.log10(d_lum) + 25


def main():
    rng = np.random.default_rng(11)
    redshift = np.sort(rng.uniform(0.02, 1.4, 300))
    observed = modulus(redshift, 70.4, OMEGA_M) + rng.normal(0, 0.12, redshift.size)
    trial = np.linspace(62, 78, 350)
    chi2 = []
    for h0 in trial:  # slow: repeated-work
        residual = observed - modulus(redshift, h0, OMEGA_M)  # slow: repeated-work
        chi2.append(np.sum((residual / 0.12) ** 2))
    print(f"H0 = {trial[np.argmin(chi2)]:.3f}, chi2 = {min(chi2):.3f}")


if __name__ == "__main__":
    main()
