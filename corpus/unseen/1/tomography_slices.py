"""Porosity of a rock core, slice by slice, from a stored scan."""

import tempfile
from pathlib import Path

import h5py
import numpy as np
from scipy import ndimage

rng = np.random.default_rng(54)
DEPTH, SIDE = 220, 384

with tempfile.TemporaryDirectory() as tmp:
    path = Path(tmp, "core.h5")
    with h5py.File(path, "w") as f:
        raw = rng.integers(0, 255, (DEPTH, SIDE, SIDE), dtype=np.uint8)
        f.create_dataset("scan", data=raw, chunks=(1, SIDE, SIDE))
    porosity, pores = [], []
    with h5py.File(path) as f:
        scan = f["scan"]
        for z in range(DEPTH):
            void = ndimage.gaussian_filter(scan[z].astype(float), 4.0) < 122
            porosity.append(void.mean())
            pores.append(ndimage.label(void)[1])

print(f"porosity {np.mean(porosity):.5f}, {np.mean(pores):.2f} pores per slice")
