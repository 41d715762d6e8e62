"""Advect surface drifters through a steady gyre and keep their tracks."""

import numpy as np


def velocity(pos):
    x, y = np.pi * pos.T
    return np.column_stack([-np.sin(x) * np.cos(y), np.cos(x) * np.sin(y)])


def main():
    rng = np.random.default_rng(307)
    pos = rng.uniform(0.1, 0.9, (120, 2))
    tracks = np.empty((0, 3))
    for step in range(2200):  # slow: growing-array
        pos = pos + 0.002 * velocity(pos) + rng.normal(0, 2e-4, pos.shape)
        fixes = np.column_stack([np.full(len(pos), step), pos])
        tracks = np.vstack([tracks, fixes])  # slow: growing-array
    radius = np.hypot(tracks[:, 1] - 0.5, tracks[:, 2] - 0.5)
    print(f"{len(tracks)} fixes, mean radius {radius.mean():.6f}")


main()
