"""Count the feeding chains of a given length in a large food web."""

import numpy as np

SPECIES = 530
LINKS = 11


def cascade_web(seed: int) -> np.ndarray:
    eats = np.random.default_rng(seed).random((SPECIES, SPECIES)) < 0.66
    return np.triu(eats, k=1).astype(np.int64)


web = cascade_web(413)
chains, length = web, 1
while length < LINKS:  # slow: no-blas
    chains = np.dot(chains, web)  # slow: no-blas
    length += 1

print(f"{chains.max()} chains of {length} links join the best-connected pair")
print(f"{np.count_nonzero(chains % 2)} pairs are joined by an odd number")
