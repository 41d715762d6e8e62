"""Functional connectivity between cortical parcels for a small study."""

import numpy as np

PARCELS, VOLUMES, SUBJECTS = 240, 900, 12


def scan(subject: int) -> np.ndarray:
    rng = np.random.default_rng([112, subject])
    networks = rng.standard_normal((6, VOLUMES))
    return networks[np.arange(PARCELS) % 6] + 1.5 * rng.standard_normal((PARCELS, VOLUMES))


def connectivity(bold: np.ndarray) -> np.ndarray:
    z = (bold - bold.mean(1, keepdims=True)) / bold.std(1, keepdims=True)
    return np.sum(z[:, np.newaxis] * z[np.newaxis], axis=-1) / VOLUMES  # slow: temporaries


group = sum(connectivity(scan(s)) for s in range(SUBJECTS)) / SUBJECTS
edges = group[np.triu_indices(PARCELS, 1)]
print(f"{(edges > 0.2).sum()} edges, mean r {edges.mean():.6f}")
