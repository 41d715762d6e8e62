import itertools

import h5py
import hdf5plugin  # noqa: F401

source = "data.h5"
target = "data.fixed.h5"
path = "/data"
chunks = (64, 64)
block = (8192, 8192)

with h5py.File(source, "r") as old, h5py.File(target, "w-") as new:
    dataset = old[path]
    settings = dataset.id.get_create_plist()
    settings.set_chunk(chunks)
    copy = new.create_dataset(path, dataset.shape, dataset.dtype, dcpl=settings)
    copy.attrs.update(dataset.attrs)
    # A block is many new chunks, and at most 1 GiB.
    cuts = [
        [slice(at, at + side) for at in range(0, size, side)]
        for size, side in zip(dataset.shape, block, strict=True)
    ]
    for part in itertools.product(*cuts):
        copy[part] = dataset[part]
