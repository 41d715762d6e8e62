"""Assign hyperspectral pixels to the closest library mineral."""

import numpy as np

BANDS = 120


def classify(pixels, library):
    offsets = pixels[:, None, :] - library[None, :, :]  # slow: temporaries
    misfit = (offsets**2).sum(axis=2)  # slow: temporaries
    return misfit.argmin(axis=1)


rng = np.random.default_rng(312)
library = rng.uniform(0.1, 0.9, (220, BANDS))
correct = []
for noise in np.linspace(0.3, 1.4, 7):
    truth = rng.integers(len(library), size=1100)
    pixels = library[truth] + rng.normal(0, noise, (truth.size, BANDS))
    correct.append((classify(pixels, library) == truth).mean())
print("accuracy by noise level:", np.round(correct, 4))
