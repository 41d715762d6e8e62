"""Fixation probability of a beneficial allele across selection strengths."""

from multiprocessing import Pool

import numpy as np

POPULATION = 400
REPLICATES = 36_000


def fixation(task):
    seed, advantage = task
    rng = np.random.default_rng(seed)
    copies = np.full(REPLICATES, 8)
    fixed = 0
    while copies.size:
        p = copies * (1 + advantage) / (POPULATION + advantage * copies)
        copies = rng.binomial(POPULATION, p)
        fixed += np.count_nonzero(copies == POPULATION)
        copies = copies[(copies > 0) & (copies < POPULATION)]
    return fixed / REPLICATES


if __name__ == "__main__":
    with Pool(2) as pool:
        chances = pool.map(fixation, list(enumerate(np.linspace(0.001, 0.006, 4))))
    print("fixation:", np.round(chances, 5))
