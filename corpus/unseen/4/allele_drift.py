"""Fixation of a weakly selected allele in replicate populations."""

import numpy as np
from joblib import Parallel, delayed

SIZE, REPLICATES = 500, 13_000


def fixation(selection: float, seed: int) -> float:
    gen = np.random.default_rng(seed)
    p = np.full(REPLICATES, 0.2)
    for _ in range(260):
        p = gen.binomial(SIZE, p * (1 + selection) / (1 + selection * p)) / SIZE
    return float(np.mean(p == 1))


if __name__ == "__main__":
    strengths = [0.0, 0.005, 0.01, 0.02]
    fixed = Parallel(n_jobs=2)(delayed(fixation)(s, n) for n, s in enumerate(strengths))
    print(dict(zip(strengths, fixed)))
