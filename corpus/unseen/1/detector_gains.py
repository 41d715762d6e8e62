"""Energy spectrum from raw hits, with gains stored beside the channel data."""

import tempfile

import h5py
import numpy as np

rng = np.random.default_rng(31)
channels = rng.integers(0, 16, 14_000)
adc = rng.gamma(6.0, 120.0, channels.size)

with tempfile.TemporaryDirectory() as tmp:
    with h5py.File(f"{tmp}/run.h5", "w") as f:
        for c in range(16):
            f[f"detector/barrel/ch{c:02d}/pedestals"] = rng.normal(40, 2, 100 + 10 * c)
            f[f"detector/barrel/ch{c:02d}"].attrs["gain"] = rng.normal(0.8, 0.03)

    energy = []
    weight = []
    with h5py.File(f"{tmp}/run.h5", "r") as f:
        for c, counts in zip(channels, adc):  # slow: hdf5-lookups
            node = f["detector"]["barrel"][f"ch{c:02d}"]  # slow: hdf5-lookups
            energy.append(counts * node.attrs["gain"])  # slow: hdf5-lookups
            weight.append(node["pedestals"].shape[0])  # slow: hdf5-lookups

print(f"weighted mean energy {np.average(energy, weights=weight):.4f} keV")
