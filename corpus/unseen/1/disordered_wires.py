"""Transmission of light through stacks of random scattering layers."""

from multiprocessing import Pool

import numpy as np
from threadpoolctl import threadpool_limits

MODES = 200
WORKERS = 4


def transmission(seed):
    rng = np.random.default_rng(seed)
    layer = rng.normal(0, MODES**-0.5, (MODES, MODES))
    field = np.eye(MODES)
    growth = 0.0
    with threadpool_limits(limits=4):  # slow: oversubscribed
        for _ in range(4):  # slow: oversubscribed
            field, r = np.linalg.qr(layer @ field)  # slow: oversubscribed
            growth += np.log(abs(r[0, 0]))
    return growth / 4


if __name__ == "__main__":
    with Pool(WORKERS) as pool:  # slow: oversubscribed
        exponents = pool.map(transmission, range(40))  # slow: oversubscribed
    print(f"growth rate {np.mean(exponents):.5f} +- {np.std(exponents):.5f}")
