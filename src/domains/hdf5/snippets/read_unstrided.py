import h5py
import numpy as np

source = "data.h5"
path = "/data"
span = np.s_[:, :]
steps = np.s_[::2, :]

with h5py.File(source, "r") as f:
    values = f[path][span][steps]
