"""Split-step evolution of a trapped two-dimensional condensate."""

import numpy as np
from scipy import fft

n, dt = 256, 0.002
x = np.linspace(-8, 8, n, endpoint=False)
k = 2 * np.pi * fft.fftfreq(n, x[1] - x[0])
r2 = x[:, None] ** 2 + x**2
kinetic = np.exp(-0.5j * dt * (k[:, None] ** 2 + k**2))
trap = np.exp(-0.5j * dt * r2)


def advance(psi):
    psi[:] = fft.ifft2(kinetic * fft.fft2(psi))
    psi *= trap


psi = np.exp(-r2 / 4).astype(complex)
for _ in range(750):
    advance(psi)
density = np.abs(psi) ** 2
print(f"rms radius {np.sqrt((density * r2).sum() / density.sum()):.6f}")
