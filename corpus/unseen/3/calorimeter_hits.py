"""Calibrated energy sum of calorimeter events."""

import tempfile

import h5py
import numpy as np

EVENTS = 5000


def record(path):
    rng = np.random.default_rng(323)
    with h5py.File(path, "w") as f:
        f["run7/ecal/barrel/adc"] = rng.poisson(40, (EVENTS, 16))
        f["run7/ecal/barrel/gain"] = rng.normal(0.05, 0.001, EVENTS)


def energies(path):
    out = []
    with h5py.File(path, "r") as f:
        for event in range(EVENTS):  # slow: hdf5-lookups
            adc = f["run7"]["ecal"]["barrel"]["adc"][event]  # slow: hdf5-lookups
            gain = f["run7"]["ecal"]["barrel"]["gain"][event]  # slow: hdf5-lookups
            out.append(gain * adc.sum())
    return np.array(out)


with tempfile.TemporaryDirectory() as folder:
    record(f"{folder}/run.h5")
    energy = energies(f"{folder}/run.h5")
print(f"peak {energy.mean():.4f} GeV, resolution {energy.std() / energy.mean():.4f}")
