import h5py
import numpy as np
from edited_copy import edited_copy

source = "data.h5ad"
target = "data.fixed.h5ad"
path = "/X"

with edited_copy(source, target) as (old, new):
    matrix, attributes = new[path], new[path].attrs
    mark = "encoding-type" if "encoding-type" in attributes else "h5sparse_format"
    was_csr = attributes[mark].startswith("csr")
    shape = attributes["shape" if "shape" in attributes else "h5sparse_shape"]
    data, indices, indptr = (matrix[name][...] for name in ("data", "indices", "indptr"))
    order = np.argsort(indices[: indptr[-1]], kind="stable")
    index = np.promote_types(indptr.dtype, "i4" if max(shape) < 2**31 else "i8")
    lines = np.repeat(np.arange(len(indptr) - 1, dtype=index), np.diff(indptr))
    counts = np.bincount(indices[order], minlength=shape[int(was_csr)])
    arrays = {
        "data": data[order],
        "indices": lines[order],
        "indptr": np.r_[0, counts.cumsum()].astype(index),
    }
    for name, values in arrays.items():
        before = old[path][name]
        settings = before.id.get_create_plist()
        settings.set_chunk((2**14,))
        if before.scaleoffset is not None:  # It could round the values a second time.
            settings.remove_filter(h5py.h5z.FILTER_SCALEOFFSET)
        del matrix[name]
        space = h5py.h5s.create_simple(values.shape, (h5py.h5s.UNLIMITED,))
        h5py.h5d.create(
            matrix.id,
            name.encode(),
            h5py.h5t.py_create(values.dtype, logical=True),
            space,
            settings,
        )
        matrix[name][...] = values
        matrix[name].attrs.update(before.attrs)
    attributes.modify(mark, ("csc" if was_csr else "csr") + attributes[mark][3:])
