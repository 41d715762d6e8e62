"""Amplitude of a damped pendulum across driving frequencies."""

import numba
import numpy as np


def amplitude(frequency, damping=0.2, drive=0.3):
    @numba.njit  # slow: jit-compile
    def integrate(steps, dt):  # slow: jit-compile
        theta, omega, peak = 0.0, 0.0, 0.0
        for k in range(steps):
            torque = drive * np.cos(frequency * k * dt) - np.sin(theta)
            omega += dt * (torque - damping * omega)
            theta += dt * omega
            if k > steps // 2:
                peak = max(peak, abs(theta))
        return peak

    return integrate(20_000, 0.01)  # slow: jit-compile


frequencies = np.linspace(0.5, 1.4, 14)
response = [amplitude(f) for f in frequencies]  # slow: jit-compile
print(f"resonance near {frequencies[np.argmax(response)]:.3f}, amplitude {max(response):.5f}")
