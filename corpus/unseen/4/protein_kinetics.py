"""A Markov state model from a discretised folding trajectory."""

import itertools

import numpy as np
from scipy.sparse import csc_array


class StateModel:
    def __init__(self, states: int) -> None:
        self.counts = csc_array((states, states))  # slow: sparse-format

    def observe(self, trajectory: list[int]) -> None:
        for before, after in itertools.pairwise(trajectory):  # slow: sparse-format
            self.counts[before, after] += 1  # slow: sparse-format

    def metastability(self) -> float:
        return self.counts.diagonal().sum() / self.counts.sum()


STATES = 3000
hops = np.random.default_rng(415).normal(0, 25, 9000).round().astype(int)
model = StateModel(STATES)
model.observe((hops.cumsum() % STATES).tolist())
print(f"{model.counts.nnz} distinct transitions, metastability {model.metastability():.5f}")
