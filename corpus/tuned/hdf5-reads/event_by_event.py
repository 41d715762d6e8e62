"""Counts the events that pass a cut on energy and angle."""

import numpy as np
from h5py import File


def simulate(path, n):
    rng = np.random.default_rng(1)
    with File(path, "w") as f:
        f["energy"] = rng.exponential(20, n)
        f["eta"] = rng.normal(0, 2, n)


def select(path):
    passed = 0
    with File(path) as f:
        energy, eta = f["energy"], f["eta"]
        for i in range(len(energy)):  # slow: hdf5-reads
            if abs(eta[i]) < 2.5 and energy[i] > 15:  # slow: hdf5-reads
                passed += 1
    return passed


simulate("events.h5", 120_000)
print(select("events.h5"))
