"""Bootstrap interval for the Gini coefficient of a household survey."""

import numpy as np


class Survey:
    def __init__(self, households: int, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.income = self.rng.lognormal(10.2, 0.7, households)
        self.rank = (2 * np.arange(1, households + 1) - households - 1) / households

    def resampled_gini(self) -> float:
        sample = self.rng.choice(self.income, self.income.size)
        sample.sort()
        return float((self.rank * sample).sum() / sample.sum())


survey = Survey(120_000, seed=133)
replicates = [survey.resampled_gini() for _ in range(650)]
low, high = np.percentile(replicates, [2.5, 97.5])
print(f"Gini between {low:.5f} and {high:.5f}")
