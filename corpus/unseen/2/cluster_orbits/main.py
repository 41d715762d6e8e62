"""Relaxation of a small star cluster."""

import numpy as np
from gravity import evolve

rng = np.random.default_rng(132)
position = rng.normal(0, 1, (400, 3))
velocity = rng.normal(0, 0.3, (400, 3))

for epoch in range(4):
    evolve(position, velocity, 0.002, 480)
    radius = np.linalg.norm(position - position.mean(axis=0), axis=1)
    print(f"epoch {epoch}: half-mass radius {np.median(radius):.4f}")
