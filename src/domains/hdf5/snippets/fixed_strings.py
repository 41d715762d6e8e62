import h5py

source = "data.h5"
target = "data.fixed.h5"
path = "/labels"

with h5py.File(source, "r") as old, h5py.File(target, "w-") as new:
    new[path] = old[path][...].astype("S")  # As wide as the longest.
    new[path].attrs.update(old[path].attrs)
