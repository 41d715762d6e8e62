import h5py
import numpy as np
from edited_copy import edited_copy
from plain_values import joined, kind_of, plain

source = "data.h5"
target = "data.fixed.h5"
path = "/"
added = "/stacked"

kinds = {}


def gather(name: str, item: h5py.HLObject) -> None:
    if not isinstance(item, h5py.Dataset) or item.shape is None or item.nbytes >= 4096:
        return
    if (array := plain(item[...])) is not None:
        attributes = {key: plain(value) for key, value in item.attrs.items()}
        attributes = {key: value for key, value in attributes.items() if value is not None}
        columns = frozenset((key, kind_of(value), value.shape) for key, value in attributes.items())
        kinds.setdefault((kind_of(array), array.ndim, columns), []).append(
            (name, array, attributes)
        )


with edited_copy(source, target) as (old, new):
    old[path].visititems(gather)
    # One group for each type, rank and set of attributes. In it, the dataset names[i] is
    # values[offsets[i] : offsets[i + 1]].reshape(shapes[i]), and its attribute k is attrs/k[i].
    stacks = new.create_group(added)
    for number, members in enumerate(kinds.values()):
        names, arrays, attributes = zip(*members, strict=True)
        group = stacks.create_group(f"kind{number}")
        group["names"] = joined([plain([name]) for name in names])
        group["shapes"] = np.array([array.shape for array in arrays], "i8")
        group["offsets"] = np.cumsum([0, *(array.size for array in arrays)])
        group["values"] = joined([array.ravel() for array in arrays])
        for key in attributes[0]:
            group[f"attrs/{key}"] = joined([each[key][None] for each in attributes])
