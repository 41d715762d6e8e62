"""Connected correlations between the sites of a spin chain."""

from functools import partial

import numpy as np


def snapshots(length: float, *, gen, shots: int, sites: int) -> np.ndarray:
    flips = gen.random((shots, sites)) < 1 / length
    return 1.0 - 2.0 * (flips.cumsum(axis=1) % 2)


def connected(spins: np.ndarray) -> np.ndarray:
    delta = spins - spins.mean(axis=0)
    return np.mean(delta[:, :, np.newaxis] * delta[:, np.newaxis, :], axis=0)  # slow: temporaries


draw = partial(snapshots, gen=np.random.default_rng(412), shots=1000, sites=220)
lengths = range(6, 46, 4)
matrices = map(connected, map(draw, lengths))
for length, matrix in zip(lengths, matrices):
    print(f"domain {length}: C(5) = {np.diagonal(matrix, 5).mean():.5f}")
