"""Soil creep on a synthetic ridge under steady uplift."""

import numpy as np

ny, nx = 110, 130
dx = 5.0
dt = 40.0
kappa = 0.01
uplift = 1e-4

rng = np.random.default_rng(2)
z = 30 * np.sin(np.linspace(0, np.pi, ny))[:, None] + rng.normal(0, 0.5, (ny, nx))
initial_volume = z.sum() * dx**2

for _step in range(75):
    new = z.copy()
    for i in range(1, ny - 1):  # slow: python-loop
        for j in range(1, nx - 1):  # slow: python-loop
            around = z[i + 1, j] + z[i - 1, j] + z[i, j + 1] + z[i, j - 1]  # slow: python-loop
            curvature = (around - 4 * z[i, j]) / dx**2  # slow: python-loop
            new[i, j] = z[i, j] + dt * (kappa * curvature + uplift)  # slow: python-loop
    z = new

gy, gx = np.gradient(z, dx)
print(f"volume change {z.sum() * dx**2 - initial_volume:.2f} m3")
print(f"mean slope {np.hypot(gx, gy).mean():.6f}")
