"""Assign photometric redshifts from the nearest spectroscopic neighbour."""

import numpy as np

BANDS = 24


def survey(n, rng):
    z = rng.uniform(0, 1.5, n)
    colours = np.sin(np.outer(z, np.linspace(1, 5, BANDS))) + rng.normal(0, 0.1, (n, BANDS))
    return z, colours


def nearest(targets, training):
    offset = targets[:, None, :] - training[None, :, :]  # slow: temporaries
    distance = np.sqrt((offset**2).sum(axis=2))  # slow: temporaries
    return distance.argmin(axis=1)


rng = np.random.default_rng(14)
z_spec, reference = survey(1500, rng)
scatter = []
for _field in range(7):
    z_true, colours = survey(900, rng)
    z_phot = z_spec[nearest(colours, reference)]  # slow: temporaries
    scatter.append(np.std((z_phot - z_true) / (1 + z_true)))
print("scatter by field:", np.round(scatter, 5))
