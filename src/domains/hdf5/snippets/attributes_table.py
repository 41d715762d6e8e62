from edited_copy import edited_copy
from plain_values import joined, kind_of, plain

source = "data.h5"
target = "data.fixed.h5"
path = "/run"
added = "/run_attributes"

with edited_copy(source, target) as (old, new):
    kinds = {}
    for name, value in old[path].attrs.items():
        if (array := plain(value)) is not None:
            kinds.setdefault((kind_of(array), array.shape), []).append((name, array))
    # One group for each type and shape. In it, the attribute names[i] is values[i].
    tables = new.create_group(added)
    for number, rows in enumerate(kinds.values()):
        tables[f"kind{number}/names"] = joined([plain([name]) for name, _ in rows])
        tables[f"kind{number}/values"] = joined([array[None] for _, array in rows])
