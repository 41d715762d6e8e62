import os
from concurrent import futures

import numpy as np


class Chain:
    def __init__(self, states):
        weights = np.random.default_rng(1).random((states, states))
        self.transitions = weights / weights.sum(axis=1, keepdims=True)

    def stay(self, laziness):
        step = (1 - laziness) * self.transitions + laziness * np.eye(len(self.transitions))
        return np.trace(np.linalg.matrix_power(step, 64))


chain = Chain(600)
cores = os.cpu_count()
with futures.ThreadPoolExecutor(cores) as pool:  # slow: oversubscribed
    traces = list(pool.map(chain.stay, np.linspace(0.9, 0.99, 8 * cores)))
print(f"{traces[0]:.4f}")
