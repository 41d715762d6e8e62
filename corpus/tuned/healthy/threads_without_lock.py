import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np


def packed_size(seed):
    reads = np.random.default_rng(seed).integers(0, 4, 400_000, dtype=np.uint8)
    return len(zlib.compress(reads.tobytes(), 7))


with ThreadPoolExecutor(2) as pool:
    print(sum(pool.map(packed_size, range(10))))
