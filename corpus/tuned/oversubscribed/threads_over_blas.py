import os
from concurrent import futures

import numpy as np


class Chain:
    def __init__(self, states):
        weights = np.random.default_rng(1).random((states, states))
        self.transitions = weights / weights.sum(axis=1, keepdims=True)

    def mixing(self, laziness):
        step = (1 - laziness) * self.transitions + laziness * np.eye(len(self.transitions))
        return np.linalg.svd(step, compute_uv=False)[1]


chain = Chain(400)
cores = os.cpu_count()
with futures.ThreadPoolExecutor(cores) as pool:  # slow: oversubscribed
    rates = list(pool.map(chain.mixing, np.linspace(0.9, 0.99, 16 * cores)))
print(f"{rates[0]:.4f}")
