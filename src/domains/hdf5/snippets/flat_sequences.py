import numpy as np
from edited_copy import edited_copy

source = "data.h5"
target = "data.fixed.h5"
path = "/tracks"
added = "/tracks_flat"

with edited_copy(source, target) as (old, new):
    rows = old[path][...].ravel()
    flat = new.create_group(added)
    # Row i is values[offsets[i] : offsets[i + 1]].
    flat["values"] = np.concatenate(rows)
    flat["offsets"] = np.cumsum([0, *map(len, rows)])
