"""A branching model of aftershocks: each event may trigger further ones."""

import numpy as np


class Catalogue:
    def __init__(self, background: int, seed: int) -> None:
        self.gen = np.random.default_rng(seed)
        self.days = self.gen.uniform(0, 3650, background)

    def trigger(self, parent: int) -> None:
        delays = self.gen.pareto(1.2, self.gen.poisson(0.8))
        if delays.size:
            children = self.days[parent] + delays
            self.days = np.concatenate((self.days, children))  # slow: growing-array

    def run(self) -> np.ndarray:
        parent = 0
        while parent < self.days.size:  # slow: growing-array
            self.trigger(parent)  # slow: growing-array
            parent += 1
        return np.sort(self.days)


gaps = np.diff(Catalogue(12_000, seed=408).run())
print(f"{gaps.size + 1} events, median gap {np.median(gaps):.6f} days")
