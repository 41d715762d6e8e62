import numpy as np


class Population:
    def __init__(self, size):
        self.size = size

    def diversity(self, seed):
        draws = np.random.default_rng(seed).binomial(40, 0.3, self.size)  # slow: hot-line
        return draws.var()


population = Population(200_000)
values = [population.diversity(seed) for seed in range(60)]  # slow: single-threaded
print(f"{np.mean(values):.4f}")
