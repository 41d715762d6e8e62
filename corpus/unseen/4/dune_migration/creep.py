import numpy as np


class Profile:
    """Bed height on a line with fixed ends."""

    def __init__(self, cells: int, seed: int) -> None:
        x = np.linspace(-1, 1, cells)
        ripples = np.random.default_rng(seed).normal(0, 0.05, cells)
        self.height = 6 * np.exp(-60 * x**2) + ripples

    def step(self, mobility: float) -> None:
        h = self.height
        new = h.copy()
        for i in range(1, len(h) - 1):  # slow: python-loop
            left, right = h[i] - h[i - 1], h[i + 1] - h[i]  # slow: python-loop
            new[i] += mobility * (right + right**3 - left - left**3)  # slow: python-loop
        self.height = new
