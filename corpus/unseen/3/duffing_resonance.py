"""Response amplitude of a driven Duffing oscillator."""

import math

import numba
import numpy as np


def amplitude(omega):
    @numba.njit  # slow: jit-compile
    def integrate(steps, dt):  # slow: jit-compile
        x, v, peak = 0.0, 0.0, 0.0
        for k in range(steps):
            v += dt * (0.3 * math.cos(omega * k * dt) - 0.1 * v - x - 0.2 * x**3)
            x += dt * v
            if k > steps // 2:
                peak = max(peak, abs(x))
        return peak

    return integrate(30_000, 0.01)  # slow: jit-compile


omegas = np.linspace(0.6, 1.6, 12)
response = [amplitude(omega) for omega in omegas]  # slow: jit-compile
print(f"resonance at {omegas[np.argmax(response)]:.3f}, amplitude {max(response):.5f}")
