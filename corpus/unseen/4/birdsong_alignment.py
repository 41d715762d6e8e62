"""Dynamic time warping between the pitch contours of a tutor and its pupils."""

import numpy as np
from numpy.typing import NDArray


def contour(gen, length: int) -> NDArray:
    t = np.linspace(0, 1, length) ** gen.uniform(0.8, 1.25)
    return 4 + np.sin(19 * t) + 0.4 * np.sin(53 * t) + gen.normal(0, 0.05, length)


def warp_cost(a: NDArray, b: NDArray) -> float:
    acc = np.full((a.size + 1, b.size + 1), np.inf)
    acc[0, 0] = 0.0
    for i in range(1, a.size + 1):  # slow: python-loop
        for j in range(1, b.size + 1):  # slow: python-loop
            best = min(acc[i - 1, j], acc[i, j - 1], acc[i - 1, j - 1])  # slow: python-loop
            acc[i, j] = best + abs(a[i - 1] - b[j - 1])  # slow: python-loop
    return acc[-1, -1]


if __name__ == "__main__":
    gen = np.random.default_rng(404)
    tutor = contour(gen, 620)
    pupils = {ring: contour(gen, 600) for ring in ("red", "blue", "green")}
    print({ring: f"{warp_cost(tutor, song):.4f}" for ring, song in pupils.items()})
