"""Implicit heat conduction along a rod with a pulsed heater."""

import numpy as np
from numpy.linalg import solve

n, dt = 420, 2e-4
x = np.linspace(0, 1, n)
distance = np.abs(x[:, None] - x[None, :])
exchange = 0.4 * np.exp(-distance / 0.05)
laplacian = (np.eye(n, k=1) + np.eye(n, k=-1) - 2 * np.eye(n)) * (n - 1) ** 2
operator = np.eye(n) - dt * (laplacian + exchange - np.diag(exchange.sum(axis=1)))
heater = np.exp(-(((x - 0.3) / 0.04) ** 2))

temperature = np.random.default_rng(315).normal(0, 0.01, n)
probe = []
for step in range(200):  # slow: explicit-inverse
    power = 900.0 if step % 50 < 20 else 0.0
    temperature = solve(operator, temperature + dt * power * heater)  # slow: explicit-inverse
    probe.append(temperature[n // 2])

print(f"probe peak {max(probe):.6f} K, final mean {temperature.mean():.6f} K")
