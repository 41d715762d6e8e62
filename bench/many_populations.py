"""Writes a PLINK file of two samples a population: many_populations.py STEM SITES POPULATIONS GAPS.

GAPS lists the share of sites at which each population is wholly uncalled, and its last number
stands for the rest. The outgroup is one more population, and is always called.
"""

import sys
from pathlib import Path

import numpy as np

stem, sites, populations = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
shares = [float(share) for share in sys.argv[4].split(",")]
shares = shares + shares[-1:] * (populations - len(shares)) + [0]
names = [f"pop{index}" for index in range(populations)] + ["Outgroup"]
random = np.random.default_rng(1)

frequencies = random.beta(0.5, 1.5, (sites, 1, 1))
copies = (random.random((sites, len(names), 2, 2)) < frequencies[..., None]).sum(3)
codes = np.array([3, 2, 0], np.uint8)[copies]
codes[random.random((sites, len(names))) < shares] = 1
codes = np.pad(codes.reshape(sites, -1), [(0, 0), (0, 2 * (len(names) % 2))])
packed = (codes.reshape(sites, -1, 4) << np.array([0, 2, 4, 6], np.uint8)).sum(2, dtype=np.uint8)

Path(f"{stem}.fam").write_text("".join(f"{n} {n}_{i} 0 0 0 -9\n" for n in names for i in (1, 2)))
Path(f"{stem}.bim").write_text("".join(f"1 . 0 {100 * i + 1} G A\n" for i in range(sites)))
Path(f"{stem}.bed").write_bytes(b"\x6c\x1b\x01" + packed.tobytes())
