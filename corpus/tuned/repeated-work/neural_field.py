"""A ring of neurons with local excitation and broad inhibition."""

import numpy as np


class Field:
    def __init__(self, cells):
        self.angles = np.linspace(-np.pi, np.pi, cells, endpoint=False)
        self.width = 0.4
        self.rates = np.exp(-(self.angles**2))

    def step(self, dt):
        apart = np.cos(self.angles[:, None] - self.angles[None, :])  # slow: repeated-work
        weights = 6 * np.exp((apart - 1) / self.width**2) - 1  # slow: repeated-work
        drive = weights @ self.rates / len(self.rates)
        self.rates = self.rates + dt * (np.maximum(drive + 0.5, 0) - self.rates)


field = Field(300)
for _ in range(600):
    field.step(0.02)
print(f"peak rate {field.rates.max():.6f}")
