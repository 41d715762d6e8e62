"""The same array is passed in each sweep, but it has changed."""

import numpy as np


def roughness(field):
    return np.abs(np.diff(field, axis=0)).mean() + np.abs(np.diff(field, axis=1)).mean()


rng = np.random.default_rng(0)
field = rng.random((400, 400))
trace = []
for _ in range(500):
    field[rng.integers(400), rng.integers(400)] = 0.5
    trace.append(roughness(field))
print(f"{trace[0]:.6f} {trace[-1]:.6f}")
