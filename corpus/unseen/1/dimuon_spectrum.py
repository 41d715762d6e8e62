"""Invariant mass of muon pairs in a toy collider sample."""

from math import cos, cosh, sqrt

from numpy import histogram, pi, zeros
from numpy.random import default_rng


class Sample:
    def __init__(self, events, seed):
        rng = default_rng(seed)
        self.pt = rng.gamma(9.0, 4.5, (events, 2))
        self.eta = rng.normal(0, 1.1, (events, 2))
        self.phi = rng.uniform(-pi, pi, (events, 2))

    def masses(self):
        out = zeros(len(self.pt))
        for k in range(len(out)):  # slow: python-loop
            d_eta = self.eta[k, 0] - self.eta[k, 1]  # slow: python-loop
            d_phi = self.phi[k, 0] - self.phi[k, 1]  # slow: python-loop
            scale = 2 * self.pt[k, 0] * self.pt[k, 1]  # slow: python-loop
            out[k] = sqrt(scale * (cosh(d_eta) - cos(d_phi)))  # slow: python-loop
        return out


mass = Sample(1_000_000, seed=13).masses()
counts, edges = histogram(mass, bins=60, range=(20, 200))
print(f"mode {edges[counts.argmax()]:.1f} GeV, mean {mass.mean():.4f} GeV")
print("in the Z window:", ((mass > 81) & (mass < 101)).sum())
