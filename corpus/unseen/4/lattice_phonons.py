"""Vibrational entropy of harmonic crystals with increasing mass disorder."""

from dataclasses import dataclass

import numpy as np
import scipy.linalg as la


@dataclass
class Crystal:
    masses: np.ndarray

    def frequencies(self) -> np.ndarray:
        springs = np.zeros(self.masses.size)
        springs[[0, 1, -1, 30, -30]] = 4.1, -1, -1, -1, -1
        scale = self.masses**-0.5
        return np.sqrt(la.eigvalsh(scale[:, None] * la.circulant(springs) * scale))


gen = np.random.default_rng(431)
crystal = Crystal(np.ones(1100))
for doping in range(5):
    print(f"round {doping}: entropy {-np.log(crystal.frequencies()).mean():.6f}")
    crystal.masses[gen.integers(1100, size=120)] = 2.5
