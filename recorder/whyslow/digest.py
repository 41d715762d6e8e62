"""Tells whether a value's contents are as before. Digests are never written."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterable
from itertools import islice
from typing import Any
from zlib import crc32

from .values import MISSING, attribute, kind_of, plain_array

QUICK_BYTES = 4096
_SCALARS = frozenset((int, float, complex, bool, str, bytes, type(None), range))
_BYTES_AN_ITEM = 64
_SAMPLED_ITEMS = 8
_MAX_DEPTH = 4
_MAX_COPY = 16e6
_HEAP_TYPE = 1 << 9


class Opaque(Exception):
    """Its state is out of sight, as a random generator's or a file's is."""


class Digest:
    """Reads about `limit` bytes. What is larger is sampled, and its size added to `unread`."""

    def __init__(self, limit: float) -> None:
        self.left = limit
        self.unread = 0

    def of(self, value: Any, depth: int = 0) -> int:
        cls = type(value)
        if type(cls) is type and cls in _SCALARS:
            # -1 and -2 have one hash.
            return hash((cls.__name__, value, cls in (int, float) and value == -1))
        kind, base = kind_of(value)
        if kind in ("function", "module", "dataset"):
            return id(value)
        if kind == "array":
            return self._array(plain_array(value))
        if kind == "number" and base.__module__ == "numpy":
            return crc32(base.tobytes(value))
        if kind == "tensor":
            return self._tensor(value)
        if depth >= _MAX_DEPTH:
            self.unread += 1
            return 0
        parts = self._parts(value, kind, base)
        return hash((kind, *(self._items(part, size, depth + 1) for part, size in parts)))

    def of_attributes(self, value: object, names: Iterable[str]) -> int:
        """For `self`: a counter that the method never names must not hide its repeats."""
        found = [attribute(value, name) for name in names]
        return hash((id(value), *(self.of(each, 1) for each in found if each is not MISSING)))

    def _parts(self, value: Any, kind: str, base: Any) -> list[tuple[Iterable[object], int]]:
        if kind == "dict":
            return [(dict.keys(value), base.__len__(value)), (dict.values(value), len(value))]
        if kind in ("list", "tuple", "set"):
            return [(value if type(value) is base else base.__iter__(value), base.__len__(value))]
        parts: list[object]
        if kind in ("frame", "series"):
            columns = [block.values for block in value._mgr.blocks]
            parts = [getattr(column, "_ndarray", column) for column in columns]
            # Arrow's arrays never change.
            parts = [id(each._pa_array) if hasattr(each, "_pa_array") else each for each in parts]
        elif kind == "sparse":
            parts = [getattr(value, name, None) for name in ("data", "indices", "indptr", "shape")]
        elif is_plain_object(value):
            parts = gc.get_referents(value)
        else:
            raise Opaque
        return [(parts, len(parts))]

    def _items(self, items: Iterable[object], size: int, depth: int) -> int:
        cost = size * _BYTES_AN_ITEM
        if cost <= self.left:
            chosen = tuple(items)
            self.left -= cost
        else:
            self.unread += cost
            if type(items) is list or type(items) is tuple:
                chosen = (*items[:: size // _SAMPLED_ITEMS + 1], *items[-1:])
            else:
                chosen = tuple(islice(items, _SAMPLED_ITEMS))
        if len(chosen) > _SAMPLED_ITEMS and _are_scalars(chosen):
            return hash((size, chosen, chosen.count(-1)))
        # Each item that is looked at alone costs far more than a scalar among many.
        self.left -= len(chosen) * _BYTES_AN_ITEM * 8
        if self.left < 0 and len(chosen) > 4 * _SAMPLED_ITEMS:
            self.unread += cost * 8
            chosen = chosen[:: len(chosen) // _SAMPLED_ITEMS]
        return hash((size, *(self.of(item, depth) for item in chosen)))

    def _array(self, array: Any) -> int:
        shape, size = array.shape, array.nbytes
        if array.flags.f_contiguous:
            array = array.T
        is_readable = array.flags.c_contiguous and array.dtype.kind in "biufc"
        if size > max(self.left, 256) or (size > _MAX_COPY and not is_readable):
            self.unread += size
            # An odd step does not stay in one column.
            array, is_readable = array.flat[:: (array.size // 128) | 1], False
        self.left -= array.nbytes
        return hash((shape, array.dtype.num, crc32(array if is_readable else array.tobytes())))

    def _tensor(self, tensor: Any) -> int:
        size = tensor.numel() * tensor.element_size()
        ctypes = sys.modules.get("ctypes")
        is_dense = str(tensor.layout) == "torch.strided" and tensor.is_contiguous()
        if not (ctypes and is_dense and tensor.device.type == "cpu" and tensor.data_ptr()):
            raise Opaque
        read = int(min(size, max(self.left, 256), _MAX_COPY))
        self.unread += size - read
        self.left -= read
        contents = crc32(ctypes.string_at(tensor.data_ptr(), read))
        return hash((tuple(tensor.shape), contents, tensor._version if read < size else 0))


def _are_scalars(items: tuple[object, ...]) -> bool:
    classes = list(map(type, items))
    # Hashing a class would call its metaclass.
    return set(map(type, classes)) == {type} and _SCALARS.issuperset(classes)


def is_plain_object(value: object) -> bool:
    """An instance of a class written in Python, whose whole state is in its attributes."""
    bases = type.__dict__["__mro__"].__get__(type(value))[:-1]
    return kind_of(value)[0] == "other" and all(
        type.__dict__["__flags__"].__get__(base) & _HEAP_TYPE
        and type.__dict__["__basicsize__"].__get__(base) < 256
        and not str(type.__dict__["__module__"].__get__(base)).startswith(("_io", "numpy", "torch"))
        for base in bases
    )
