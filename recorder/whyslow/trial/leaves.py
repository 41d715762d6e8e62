"""Takes a value apart into numbers, strings and arrays, which can be kept and compared."""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterator
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any
from zlib import crc32

# By the way into the value, as in "[0].mean". Each is a number, a string, or a NumPy array.
Leaves = dict[str, Any]

MOST_ITEMS = 300
MOST_LEAVES = 3000
MOST_ELEMENTS = 1 << 20
DEEPEST = 6
_SCALARS = (bool, int, float, complex, str, bytes, type(None))


def _is(value: object, module: str, *names: str) -> bool:
    """A library that the program has not imported cannot have made the value."""
    classes = [getattr(sys.modules.get(module), name, None) for name in names]
    return any(isinstance(each, type) and isinstance(value, each) for each in classes)


def _spread(length: int) -> list[int]:
    """Places from first to last, and not too many."""
    return sorted({*range(0, length, length // MOST_ITEMS + 1), length - 1} - {-1})


def _of_array(array: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
    if array.dtype.names:
        for name in array.dtype.names:
            yield from _of_array(array[name], f"{path}[{name!r}]", depth)
    elif array.dtype.kind == "O":
        yield from _walk(array.tolist(), path, depth + 1)
    elif array.ndim == 0 and array.dtype.kind not in "fc":
        yield path, array.item() if array.dtype.kind in "biu" else str(array)
    elif array.size <= MOST_ELEMENTS:
        yield path, array.copy()
    else:
        yield f"{path}.shape", str(array.shape)
        step = (array.size // MOST_ELEMENTS + 1) | 1
        yield f"{path}.flat[::{step}]", array.flat[::step]
        if array.dtype.kind in "biu":
            yield f"{path}.sum()", int(array.sum())


@functools.cache
def _numpy() -> Any:
    """Also where the original does without it, since the edit may not."""
    try:
        import numpy
    except ImportError:
        return None
    return numpy


def _as_array(items: list[Any]) -> Any:
    """So that a list compares with the array that replaces it. None unless it is all numbers."""
    numpy = _numpy() if items else None
    if numpy is None:
        return None
    kinds = set(map(type, items))
    if not all(issubclass(kind, (int, float, numpy.number)) for kind in kinds):
        return None
    is_whole = {issubclass(kind, (int, numpy.integer)) for kind in kinds}
    array = numpy.array(items)
    # Among floats, or beyond 64 bits, an integer would lose its last digits.
    return array if is_whole == {array.dtype.kind in "biu"} and array.dtype.kind != "O" else None


def _parts(value: Any) -> dict[str, Any]:
    """Reads no property of the user's, and consumes no iterator."""
    if isinstance(value, (list, tuple)):
        return {".length": len(value), **{f"[{at}]": value[at] for at in _spread(len(value))}}
    if isinstance(value, dict):
        keys = list(value)
        named = {f"[{_key(keys[at])}]": dict.get(value, keys[at]) for at in _spread(len(keys))}
        return {".keys": len(keys), **{name: item for name, item in named.items() if name != "[]"}}
    if isinstance(value, (set, frozenset)):
        return {".members": sum(crc32(_key(item).encode()) for item in value)}
    if _is(value, "torch", "Tensor"):
        return {"": value.detach().cpu().numpy()}
    if _is(value, "pandas", "DataFrame"):
        return {f"[{_key(name)}]": column for name, column in islice(value.items(), MOST_ITEMS)}
    if _is(value, "pandas", "Series"):
        return {"": value.to_numpy(), ".index": value.index.to_numpy()}
    if _is(value, "numpy.ma", "MaskedArray"):
        return {"": value.filled(0), ".mask": sys.modules["numpy.ma"].getmaskarray(value)}
    if _is(value, "scipy.sparse", "spmatrix", "sparray"):
        rows = value.tocsr(copy=True)
        rows.sum_duplicates()
        rows.eliminate_zeros()
        return {".data": rows.data, ".indices": rows.indices, ".indptr": rows.indptr}
    if _is(value, "datetime", "date", "timedelta") or _is(value, "decimal", "Decimal"):
        return {"": str(value)}
    if isinstance(value, (type, FunctionType, ModuleType)):
        return {}
    fields = object.__getattribute__(value, "__dict__") if type(value).__dictoffset__ else {}
    # Private fields are where an edit may keep what it remembers.
    return {f".{name}": field for name, field in fields.items() if not name.startswith("_")}


def _key(key: object) -> str:
    """Empty where its text might differ between equal programs."""
    if isinstance(key, tuple):
        return ", ".join(map(_key, key))
    plain = key.item() if _is(key, "numpy", "generic") else key  # type: ignore[attr-defined]
    return repr(plain) if isinstance(plain, (int, str, bytes)) else ""


def _walk(value: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
    if type(value) in _SCALARS:
        yield path, value
    elif depth > DEEPEST:
        return
    elif _is(value, "numpy", "ndarray", "generic") and not _is(value, "numpy.ma", "MaskedArray"):
        yield from _of_array(sys.modules["numpy"].asarray(value), path, depth)
    elif isinstance(value, list) and (array := _as_array(value)) is not None:
        yield from _of_array(array, path, depth)
    else:
        for step, part in _parts(value).items():
            yield from _walk(part, path + step, depth + 1)


def leaves_of(value: object, name: str) -> Leaves:
    return dict(islice(_walk(value, name, 0), MOST_LEAVES))


def digest(leaf: Any) -> int:
    if hasattr(leaf, "tobytes"):
        return crc32(leaf.tobytes(), crc32(repr(leaf.shape).encode()))
    return hash(leaf) if isinstance(leaf, int) else crc32(ascii(leaf).encode())


def elements_in(leaves: Leaves) -> int:
    """A measure of the work of taking them, in which a leaf by itself weighs as a small array."""
    return sum(200 + getattr(leaf, "size", 0) for leaf in leaves.values())
