"""Count bright deposits in a fundus photograph after flattening the background."""

import numpy as np
import scipy.ndimage as ndi


def photograph(side: int) -> np.ndarray:
    rng = np.random.default_rng(127)
    y, x = np.ogrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]
    spots = np.zeros((side, side))
    spots[tuple(rng.integers(0, side, (2, 70)))] = 14.0
    illumination = np.exp(-(x**2) - y**2)
    return illumination + ndi.gaussian_filter(spots, 2) + rng.normal(0, 0.02, spots.shape)


image = photograph(290)
background = ndi.generic_filter(image, np.median, size=15)  # slow: hot-line
labels, found = ndi.label(image - background > 0.15)
areas = np.bincount(labels.ravel())[1:]
print(f"{found} deposits, mean area {areas.mean():.3f} px")
print(f"background level {background.mean():.6f}")
