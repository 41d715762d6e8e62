import h5py
import numpy as np
from edited_copy import edited_copy
from replace import redirect, replace

source = "data.h5"
target = "data.fixed.h5"
path = "/labels"


def fixed(stored: h5py.h5t.TypeID, values: np.ndarray) -> h5py.h5t.TypeID:
    """The same type and encoding, with each string as wide as the longest."""
    if isinstance(stored, h5py.h5t.TypeCompoundID):
        names = values.dtype.names
        fields = [fixed(stored.get_member_type(at), values[name]) for at, name in enumerate(names)]
        record, offset = h5py.h5t.create(h5py.h5t.COMPOUND, sum(f.get_size() for f in fields)), 0
        for name, field in zip(names, fields, strict=True):
            record.insert(name.encode(), offset, field)
            offset += field.get_size()
        return record
    text = h5py.check_string_dtype(stored.dtype)
    if not text or text.length:
        return stored
    return h5py.h5t.py_create(h5py.string_dtype(text.encoding, values.astype("S").itemsize))


with edited_copy(source, target) as (old, new):
    dataset = old[path]
    values, settings = dataset[...], dataset.id.get_create_plist()
    kind = fixed(dataset.id.get_type(), values)
    if settings.fill_value_defined() == h5py.h5d.FILL_VALUE_USER_DEFINED:
        kind = fixed(dataset.id.get_type(), np.append(values, dataset.fillvalue))
    if dataset.chunks:
        settings.set_chunk(dataset.chunks)  # Or else HDF5 2 expects the old size of a value.
    copy = replace(dataset, new, kind, settings)
    as_stored = None if copy.dtype.hasobject else kind
    copy.id.write(h5py.h5s.ALL, h5py.h5s.ALL, values.astype(copy.dtype), as_stored)
    redirect(dataset, copy)
