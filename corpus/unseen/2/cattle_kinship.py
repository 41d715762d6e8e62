"""Allele sharing in a dairy herd from SNP genotypes."""

import numpy as np


def genotypes(animals: int, markers: int, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    frequency = rng.uniform(0.05, 0.5, markers)
    draws = rng.random((animals, markers))
    return (draws < frequency).astype(int) + (draws < frequency**2)


def closest_pair(sharing: np.ndarray) -> tuple[int, int]:
    a, b = divmod(int(np.triu(sharing, 1).argmax()), len(sharing))
    return a, b


herd = genotypes(800, 3600, seed=113) - 1
sharing = np.dot(herd, herd.T)  # slow: no-blas
print("closest pair:", closest_pair(sharing))
print(f"mean sharing {sharing.mean():.4f}, homozygosity {sharing.trace() / herd.size:.5f}")
