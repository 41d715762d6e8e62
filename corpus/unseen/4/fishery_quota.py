"""Long-run yield of a Ricker stock under different harvest rates."""

import numpy as np
from numba import njit


def project(shocks, harvest):
    stock, landed = 1.0, 0.0
    for shock in shocks:
        stock *= np.exp(0.9 * (1 - stock) + shock)
        landed += harvest * stock
        stock *= 1 - harvest
    return landed / shocks.size


class Policy:
    def __init__(self, harvest: float) -> None:
        self.harvest = harvest
        self.model = njit(project)  # slow: jit-compile

    def mean_yield(self, shocks: np.ndarray) -> float:
        return self.model(shocks, self.harvest)  # slow: jit-compile


shocks = np.random.default_rng(420).normal(0, 0.2, 20_000)
yields = {h: Policy(h / 100).mean_yield(shocks) for h in range(4, 60, 4)}  # slow: jit-compile
best = max(yields, key=yields.get)
print(f"best harvest {best}%: yield {yields[best]:.5f}")
