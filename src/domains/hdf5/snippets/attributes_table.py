import h5py
import numpy as np

source = "data.h5"
target = "data.fixed.h5"
path = "/run"

with h5py.File(source, "r") as old, h5py.File(target, "w-") as new:
    # One table for each type and shape of value, such as "float64 ()".
    tables = {}
    for name, value in old[path].attrs.items():
        value = np.asarray(value)
        if value.dtype.kind in "UO":
            value = np.char.encode(value.astype(str))
        kind = "text" if value.dtype.kind == "S" else value.dtype.name
        tables.setdefault(f"{kind} {value.shape}", []).append((name.encode(), value))
    for kind, rows in tables.items():
        names, values = map(np.array, zip(*rows, strict=True))
        fields = [("name", names.dtype), ("value", values.dtype, values.shape[1:])]
        new[kind] = np.array(rows, fields)
