"""Implicit heat conduction between the cells of a battery pack on a drive cycle."""

import numpy as np
from scipy import linalg as la


class Pack:
    def __init__(self, cells: int, dt: float) -> None:
        rng = np.random.default_rng(114)
        where = rng.random((cells, 3))
        gap = np.linalg.norm(where[:, None] - where, axis=2)
        link = 0.01 * np.exp(-gap / 0.1) * rng.uniform(0.9, 1.1, gap.shape)
        self.system = np.eye(cells) + dt * (np.diag(link.sum(1) + 0.004) - link)
        self.resistance = rng.normal(1.0, 0.08, cells)
        self.rise = np.zeros(cells)
        self.dt = dt

    def step(self, current: float) -> None:
        load = self.rise + self.dt * 1e-5 * current**2 * self.resistance
        self.rise = la.solve(self.system, load)  # slow: explicit-inverse


pack = Pack(450, dt=2.0)
for amps in 80 + 60 * np.sin(np.arange(150) / 12):  # slow: explicit-inverse
    pack.step(amps)  # slow: explicit-inverse
print(f"hottest cell +{pack.rise.max():.5f} K, spread {pack.rise.std():.5f} K")
