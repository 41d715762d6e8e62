import h5py
import numpy as np

source = "data.h5"
target = "data.fixed.h5"
path = "/table"

with h5py.File(source, "r") as old, h5py.File(target, "w-") as new:
    rows = old[path][...]
    fields = [
        (name, rows[name].astype("S").dtype if h5py.check_string_dtype(kind) else kind)
        for name, (kind, _) in rows.dtype.fields.items()
    ]
    new[path] = rows.astype(np.dtype(fields))
    new[path].attrs.update(old[path].attrs)
