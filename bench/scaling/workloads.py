"""Four short NumPy workloads that time themselves. The argument scales the work."""

import sys
import time

import numpy as np

repeats = round(10 * float(sys.argv[1]))
rng = np.random.default_rng(0)
square, vector = rng.random((300, 300)), rng.random(200_000)
WORKLOADS = {
    "Matrix product": lambda: square @ square @ square,
    "SVD": lambda: np.linalg.svd(square[:100, :100]),
    "Sort": lambda: np.sort(vector),
    "Sine": lambda: np.sin(vector),
}

for name, work in WORKLOADS.items():
    work()
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    print(f"{name} took {time.perf_counter() - start:.5f} seconds")
