import h5py
import numpy as np


def create(path, days):
    with h5py.File(path, "w") as f:
        f["rain"] = np.random.default_rng(4).gamma(0.5, 4, (days, 30))


def rainfall(path, day):
    """At every station."""
    with h5py.File(path, "r") as f:  # slow: hdf5-lookups
        return f["rain"][day]
