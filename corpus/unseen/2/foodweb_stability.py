"""Resilience of random mutualistic communities as connectance rises."""

import numpy as np
from joblib import Parallel, delayed, parallel_config

SPECIES = 220


def resilience(connectance: float, seed: int) -> float:
    rng = np.random.default_rng(seed)
    links = rng.normal(0, 0.06, (SPECIES, SPECIES))
    links *= rng.random(links.shape) < connectance
    community = (links + links.T) / 2 - np.eye(SPECIES)
    return -np.linalg.eigh(community)[0][-1]  # slow: oversubscribed


def main() -> None:
    cases = [(c, seed) for c in (0.1, 0.3, 0.5) for seed in range(18)]
    with parallel_config(backend="loky", inner_max_num_threads=4):  # slow: oversubscribed
        out = Parallel(n_jobs=2)(delayed(resilience)(*c) for c in cases)  # slow: oversubscribed
    print("resilience:", np.reshape(out, (3, -1)).mean(axis=1).round(5))


if __name__ == "__main__":
    main()
