"""Asks HDF5 how things are stored, past any subclass of the user's."""

from __future__ import annotations

import sys
from typing import Any

from ..values import Json

#: The header message of a group that keeps all its members' names in one block.
_SYMBOL_TABLE = 1 << 0x11
#: A smaller name heap cannot trouble the metadata cache.
_WIDE_HEAP = 1 << 20


def identity_of(item: Any) -> tuple[bytes, object]:
    """Its file and its address, which outlast a handle."""
    h5py = sys.modules["h5py"]
    return h5py.h5f.get_name(item.id), h5py.h5g.get_objinfo(item.id).objno


def layout_of(dataset: Any) -> Json:
    h5py, handle = sys.modules["h5py"], dataset.id
    creation = handle.get_create_plist()
    return {
        "itemBytes": handle.dtype.itemsize,
        "chunks": creation.get_chunk() if creation.get_layout() == h5py.h5d.CHUNKED else None,
        "filters": [creation.get_filter(at)[0] for at in range(creation.get_nfilters())],
        "cacheBytes": handle.get_access_plist().get_chunk_cache()[1],
        "isWritable": bool(h5py.h5i.get_file_id(handle).get_intent() & h5py.h5f.ACC_RDWR),
    }


def name_heap_of(group: Any, name: str | bytes) -> Json:
    """The largest among the groups on a path, if it is large."""
    h5py = sys.modules["h5py"]
    path = name if isinstance(name, bytes) else name.encode(errors="surrogateescape")
    parts = (path if path.startswith(b"/") else b"./" + path).split(b"/")
    largest = 0
    for depth in range(1, len(parts)):
        try:
            about = h5py.h5o.get_info(group.id, b"/".join(parts[:depth]) or b"/")
        except (KeyError, RuntimeError, ValueError, OSError):
            break
        if about.hdr.mesg.present & _SYMBOL_TABLE:
            largest = max(largest, about.meta_size.obj.heap_size)
    if largest < _WIDE_HEAP:
        return {}
    cache = h5py.h5i.get_file_id(group.id).get_mdc_config()
    return {"heap": {"bytes": largest, "cacheBytes": cache.max_size}}


def _is_index(term: object) -> bool:
    return type(term) is int or issubclass(type(term), sys.modules["numpy"].integer)


def _axis(term: Any, size: int) -> Json | None:
    numpy = sys.modules["numpy"]
    if _is_index(term):
        return {"by": "index", "count": 1, "step": 1}
    if type(term) is slice:
        if not all(each is None or _is_index(each) for each in (term.start, term.stop, term.step)):
            return None
        taken = range(*term.indices(size))
        return {"by": "slice", "count": len(taken), "step": taken.step}
    if type(term) is numpy.ndarray and term.ndim == 1 and term.dtype.kind in "biu":
        term = term.nonzero()[0] if term.dtype.kind == "b" else term
    elif type(term) not in (list, range):
        return None
    if len(term) == 0 or not (_is_index(term[0]) and _is_index(term[-1])):
        return None
    step = (int(term[-1]) - int(term[0])) // max(len(term) - 1, 1)
    return {"by": "list", "count": len(term), "step": max(step, 1)}


def axes_of(selection: Any, shape: tuple[int, ...]) -> list[Json] | None:
    """None for one that names fields, masks several axes, or is empty."""
    terms = list(selection) if type(selection) is tuple else [selection]
    gap = next((at for at, term in enumerate(terms) if term is Ellipsis), len(terms))
    del terms[gap : gap + 1]
    if len(terms) > len(shape):
        return None
    terms[gap:gap] = [slice(None)] * (len(shape) - len(terms))
    axes = [_axis(terms[at], size) for at, size in enumerate(shape)]
    known = [axis for axis in axes if axis is not None and axis["count"] > 0]
    return known if len(known) == len(shape) else None
