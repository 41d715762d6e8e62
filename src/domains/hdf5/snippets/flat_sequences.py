import h5py
import numpy as np

source = "data.h5"
target = "data.fixed.h5"
path = "/tracks"

with h5py.File(source, "r") as old, h5py.File(target, "w-") as new:
    rows = old[path][...].ravel()
    # Row i is values[offsets[i] : offsets[i + 1]].
    new["values"] = np.concatenate(rows)
    new["offsets"] = np.cumsum([0, *map(len, rows)])
