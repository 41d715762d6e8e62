"""Warming trends at mooring sites, from a gridded archive."""

import tempfile
from pathlib import Path

import h5py
import numpy as np

rng = np.random.default_rng(322)
months = np.arange(120)

with tempfile.TemporaryDirectory() as folder:
    archive = Path(folder) / "sst.h5"
    field = rng.normal(15, 1, (120, 96, 192)) + 0.002 * months[:, None, None]
    with h5py.File(archive, "w") as f:
        f.create_dataset(
            "sst",
            data=field.round(2),
            chunks=(1, 96, 192),
            compression="gzip",
        )

    trends = []
    with h5py.File(archive, "r") as f:
        sst = f["sst"]
        for lat, lon in zip(rng.integers(96, size=36), range(0, 180, 5)):  # slow: hdf5-reads
            series = sst[:, lat, lon]  # slow: hdf5-reads
            trends.append(120 * np.polyfit(months, series, 1)[0])

print(f"mean trend {np.mean(trends):.5f} K per decade")
