import h5py
import hdf5plugin

source = "data.h5"
target = "data.fixed.h5"
path = "/data"

blosc = hdf5plugin.Blosc("lz4", shuffle=hdf5plugin.Blosc.BITSHUFFLE)
with h5py.File(source, "r") as old, h5py.File(target, "w-") as new:
    dataset = old[path]
    chunks = tuple(map(min, dataset.chunks, dataset.shape))
    copy = new.create_dataset(path, dataset.shape, dataset.dtype, chunks=chunks, **blosc)
    copy.attrs.update(dataset.attrs)
    for part in copy.iter_chunks():
        copy[part] = dataset[part]
