"""Ensemble of lake phosphorus models, each with its own recycling strength."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np

LAKES = 20_000


def eutrophic_share(recycling: float, seed: int) -> float:
    rng = np.random.default_rng(seed)
    phosphorus = np.full(LAKES, 0.2)
    for _ in range(520):
        squared = phosphorus * phosphorus
        drift = 0.08 - 0.55 * phosphorus + recycling * squared / (1 + squared)
        phosphorus += 0.1 * drift + 0.03 * rng.standard_normal(LAKES)
        np.maximum(phosphorus, 0, out=phosphorus)
    return float(np.mean(phosphorus > 0.8))


if __name__ == "__main__":
    strengths = (0.9, 0.95, 1.0, 1.05, 1.1, 1.15)
    with ProcessPoolExecutor(2) as workers:
        shares = workers.map(eutrophic_share, strengths, range(len(strengths)))
        print(dict(zip(strengths, shares)))
