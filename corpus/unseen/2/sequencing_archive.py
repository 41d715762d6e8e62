"""Compressibility of sequencing lanes as a check of library complexity."""

import zlib
from concurrent import futures

import numpy as np

BASES = np.frombuffer(b"ACGT", dtype=np.uint8)


def lane(seed: int) -> bytes:
    rng = np.random.default_rng(seed)
    fragments = BASES[rng.integers(0, 4, (500 * (seed + 1), 100))]
    return fragments[rng.integers(0, len(fragments), 14_000)].tobytes()


def bits_per_base(reads: bytes) -> float:
    return 8 * len(zlib.compress(reads, 6)) / len(reads)


if __name__ == "__main__":
    lanes = [lane(seed) for seed in range(8)]
    with futures.ThreadPoolExecutor(2) as threads:
        print("bits per base:", [round(b, 4) for b in threads.map(bits_per_base, lanes)])
