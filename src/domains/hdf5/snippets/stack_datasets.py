import h5py
import numpy as np

source = "data.h5"
target = "data.fixed.h5"
path = "/"

names, arrays = [], []


def gather(name, item):
    is_plain = isinstance(item, h5py.Dataset) and item.size and not item.dtype.hasobject
    if is_plain and item.nbytes < 4096:
        names.append(name.encode())
        arrays.append(np.asarray(item[()]))


with h5py.File(source, "r") as old, h5py.File(target, "w-") as new:
    config = old.id.get_mdc_config()
    config.max_size = 128 << 20
    old.id.set_mdc_config(config)
    old[path].visititems(gather)
    # One group for each type and rank. In it, the dataset names[i] is
    # values[offsets[i] : offsets[i + 1]].reshape(shapes[i]).
    kinds = {}
    for index, array in enumerate(arrays):
        kinds.setdefault((array.dtype, array.ndim), []).append(index)
    for number, members in enumerate(kinds.values()):
        group = new.create_group(f"kind{number}")
        group["names"] = np.array([names[i] for i in members])
        group["shapes"] = np.array([arrays[i].shape for i in members], "i8")
        group["offsets"] = np.cumsum([0, *(arrays[i].size for i in members)])
        group["values"] = np.concatenate([arrays[i].ravel() for i in members])
