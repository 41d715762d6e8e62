import h5py
import hdf5plugin
from copy_values import copy_values
from edited_copy import edited_copy
from replace import redirect, replace

source = "data.h5"
target = "data.fixed.h5"
path = "/data"

with edited_copy(source, target) as (old, new):
    dataset = old[path]
    blosc = hdf5plugin.Blosc("lz4", shuffle=hdf5plugin.Blosc.BITSHUFFLE)
    settings = dataset.id.get_create_plist()
    settings.remove_filter(h5py.h5z.FILTER_ALL)
    settings.set_filter(blosc.filter_id, h5py.h5z.FLAG_OPTIONAL, blosc.filter_options)
    if dataset.fletcher32:
        settings.set_fletcher32()
    copy = replace(dataset, new, new[path].id.get_type(), settings)
    copy_values(dataset, copy, dataset.chunks)
    redirect(dataset, copy)
