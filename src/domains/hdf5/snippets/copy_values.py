import itertools

import h5py
import numpy as np


def copy_values(dataset: h5py.Dataset, copy: h5py.Dataset, block: tuple[int, ...]) -> None:
    """Bit for bit, a block at a time."""
    kind, space = dataset.id.get_type(), dataset.id.get_space()
    corners = map(range, [0] * dataset.ndim, dataset.shape, block)
    for start in itertools.product(*corners):
        count = tuple(np.minimum(block, np.subtract(dataset.shape, start)))
        space.select_hyperslab(start, count)
        raw, memory = np.empty(count, f"V{kind.get_size()}"), h5py.h5s.create_simple(count)
        dataset.id.read(memory, space, raw, kind)
        copy.id.write(memory, space, raw, kind)
