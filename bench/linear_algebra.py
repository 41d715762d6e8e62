"""Prints the best seconds of a NumPy call on one thread, and the BLAS that it used, as JSON."""

import json
import sys
import timeit

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

work, n, dtype = sys.argv[1], int(sys.argv[2]), sys.argv[3]
a, b = np.random.default_rng(1).standard_normal((2, n, n)).astype(dtype)
calls = {"matmul": lambda: a @ b, "svd": lambda: np.linalg.svd(a, full_matrices=False)}
with threadpool_limits(1):
    seconds = min(timeit.repeat(calls[work], number=1, repeat=6))
blas = next(each for each in threadpool_info() if each["user_api"] == "blas")
name = f"{blas['internal_api']} {blas['version']}, core type {blas.get('architecture')}"
print(json.dumps({"seconds": seconds, "blas": name}))
