"""Neutral drift of traits along a growing bacterial genealogy."""

import numpy as np

N_TRAITS = 32
N_CELLS = 5200


def grow_colony(rng):
    traits = np.zeros((1, N_TRAITS))
    depth = [0]
    while len(traits) < N_CELLS:  # slow: growing-array
        mother = rng.integers(len(traits))
        daughter = traits[mother] + rng.normal(0, 0.05, N_TRAITS)
        traits = np.vstack([traits, daughter])  # slow: growing-array
        depth.append(depth[mother] + 1)
    return traits, np.array(depth)


def main():
    rng = np.random.default_rng(3)
    for plate in range(4):
        traits, depth = grow_colony(rng)
        divergence = (traits**2).sum(axis=1)
        slope = np.polyfit(depth, divergence, 1)[0]
        print(f"plate {plate}: depth {depth.mean():.3f}, drift per division {slope:.5f}")


main()
