import h5py
import numpy as np
from copy_values import copy_values
from edited_copy import edited_copy
from replace import redirect, replace

source = "data.h5"
target = "data.fixed.h5"
path = "/data"
chunks = (64, 64)
block = (8192, 8192)
gzip_instead = False

with edited_copy(source, target) as (old, new):
    dataset = old[path]
    settings = dataset.id.get_create_plist()
    if dataset.is_virtual or dataset.external:
        settings = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
        if not dataset.dtype.hasobject:
            settings.set_fill_value(np.array(dataset.fillvalue, dataset.dtype))
    settings.set_chunk(chunks)
    if gzip_instead:
        settings.remove_filter(h5py.h5z.FILTER_ALL)
        settings.set_deflate(4)
    copy = replace(dataset, new, new[path].id.get_type(), settings)
    copy_values(dataset, copy, block)
    redirect(dataset, copy)
