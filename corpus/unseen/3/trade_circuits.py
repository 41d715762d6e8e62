"""Two-step flows in an inter-industry ledger kept in whole cents."""

import numpy as np

SECTORS = 1060
CHECK = 1_000_003


def make_ledger(seed):
    rng = np.random.default_rng(seed)
    ledger = rng.integers(0, 40_000_000, (SECTORS, SECTORS))
    np.fill_diagonal(ledger, 0)
    return ledger


def two_step(first, second):
    return first @ second  # slow: no-blas


flows = two_step(make_ledger(313), make_ledger(314))  # slow: no-blas
source, sink = np.unravel_index(flows.argmax(), flows.shape)
print(f"strongest circuit {source}->{sink}: {flows[source, sink]}")
print("audit checksum", (flows % CHECK).sum())
