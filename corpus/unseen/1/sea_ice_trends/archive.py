import h5py
import numpy as np


def write_archive(path, rng, months=240, side=128):
    with h5py.File(path, "w") as f:
        ice = f.create_dataset(
            "concentration",
            (months, side, side),
            dtype="f4",
            chunks=(1, side, side),  # slow: hdf5-reads
            compression="gzip",
            compression_opts=1,
        )
        for month in range(months):
            level = 0.7 - 0.0005 * month + 0.2 * np.cos(2 * np.pi * month / 12)
            ice[month] = np.round(level + 0.1 * rng.random((side, side)), 2)
