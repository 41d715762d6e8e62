import h5py
import hdf5plugin  # noqa: F401

source = "data.h5"
target = "data.fixed.h5"
path = "/data"
chunks = (64, 64)

with h5py.File(source, "r", rdcc_nbytes=1 << 30, rdcc_nslots=100_003) as old:
    dataset = old[path]
    settings = dataset.id.get_create_plist()
    settings.set_chunk(chunks)
    with h5py.File(target, "w-") as new:
        copy = new.create_dataset(path, dataset.shape, dataset.dtype, dcpl=settings)
        copy.attrs.update(dataset.attrs)
        for part in copy.iter_chunks():
            copy[part] = dataset[part]
