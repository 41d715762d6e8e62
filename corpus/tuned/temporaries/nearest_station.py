"""Distance from each sampled site to its nearest reference site, in trait space."""

import numpy as np

rng = np.random.default_rng(3)
reference = rng.normal(size=(900, 24))
for season in range(6):
    sites = rng.normal(size=(700, 24))
    offsets = sites[:, np.newaxis, :] - reference[np.newaxis, :, :]  # slow: temporaries
    distance = np.sqrt((offsets**2).sum(axis=-1))  # slow: temporaries
    print(f"season {season}: {distance.min(axis=1).mean():.5f}")
