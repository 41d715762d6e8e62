import h5py
from edited_copy import edited_copy

source = "data.h5"
target = "data.fixed.h5"
path = "/"

with edited_copy(source, target) as (_, new):
    # The old format cannot hold a link to another file, so HDF5 converts the group for one.
    new[path]["for a moment"] = h5py.ExternalLink("nowhere.h5", "/")
    del new[path]["for a moment"]
