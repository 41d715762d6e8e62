"""Split-step propagation of a beam through a Kerr medium."""

import numpy as np
from scipy import fft

N = 384
x = np.linspace(-12, 12, N, endpoint=False)
k = 2 * np.pi * fft.fftfreq(N, x[1] - x[0])
dz = 0.004
diffraction = np.exp(-0.5j * dz * (k[:, None] ** 2 + k**2))


def advance(beam):
    beam = fft.ifft2(fft.fft2(beam) * diffraction)
    return beam * np.exp(1j * dz * (beam.real**2 + beam.imag**2))


rng = np.random.default_rng(51)
beam = 1.3 * np.exp(-(x[:, None] ** 2 + x**2) / 4) * (1 + 0.01 * rng.standard_normal((N, N)))
for _ in range(150):
    beam = advance(beam)
print(f"peak intensity {np.abs(beam).max() ** 2:.5f}")
