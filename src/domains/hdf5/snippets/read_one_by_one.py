import h5py
import numpy as np

source = "data.h5"
path = "/data"
indices = range(0, 10, 1)
selections = [np.s_[n, :, :] for n in indices]
axis = 0

with h5py.File(source, "r") as f:
    dataset = f[path]
    values = np.stack([dataset[selection] for selection in selections], axis)
