"""Expression profiles of a gene family that expands by duplication and drift."""

import numpy as np

TISSUES = 64
FAMILY_SIZE = 5800
rng = np.random.default_rng(308)

profiles = rng.normal(size=(4, TISSUES))
lost = 0
while len(profiles) < FAMILY_SIZE:  # slow: growing-array
    parent = profiles[rng.integers(len(profiles))]
    copy = 0.97 * parent + rng.normal(0, 0.25, TISSUES)
    if copy.max() < 1.5:
        lost += 1
        continue
    profiles = np.append(profiles, [copy], axis=0)  # slow: growing-array

specificity = profiles.max(axis=1) - profiles.mean(axis=1)
print(f"{lost} pseudogenes, mean specificity {specificity.mean():.6f}")
