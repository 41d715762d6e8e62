"""Trends in sea ice concentration at a set of mooring sites."""

import tempfile
from pathlib import Path

import h5py
import numpy as np
from archive import write_archive

rng = np.random.default_rng(23)
sites = rng.integers(0, 128, (30, 2))
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "ice.h5"
    write_archive(path, rng)
    trends = []
    with h5py.File(path, "r") as f:
        ice = f["concentration"]
        for row, col in sites:  # slow: hdf5-reads
            series = ice[:, row, col]  # slow: hdf5-reads
            trends.append(np.polyfit(np.arange(len(series)), series, 1)[0])
print(f"mean trend {12 * np.mean(trends):.6f} per year")
