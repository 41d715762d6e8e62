"""Looks up and describes the program's values without running any of the user's code."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from itertools import islice
from types import (
    BuiltinFunctionType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from .bytecode import ATTRIBUTE, NAMED_ITEM, Expression
from .stacks import OWN, Stacks

Json = dict[str, Any]
MISSING = object()

_PLAIN = {
    **dict.fromkeys((int, float, complex, bool), "number"),
    **dict.fromkeys((str, bytes, bytearray), "text"),
    **dict.fromkeys((set, frozenset), "set"),
    **dict.fromkeys((FunctionType, BuiltinFunctionType, MethodType, type), "function"),
    list: "list",
    tuple: "tuple",
    dict: "dict",
    ModuleType: "module",
}
_NUMPY = {"ndarray": "array", "number": "number", "bool": "number", "bool_": "number"}
#: Their properties are Python code, so only the library's own classes are asked.
_LIBRARY = {
    "pandas": {"DataFrame": "frame", "Series": "series"},
    "torch": {"Tensor": "tensor", "Parameter": "tensor"},
    "h5py": {"Dataset": "dataset"},
    "scipy": {"_spbase": "sparse", "spmatrix": "sparse"},
    "numba": {"Dispatcher": "function", "DUFunc": "function"},
    "numpy": {"ufunc": "function", "_ArrayFunctionDispatcher": "function"},
}
_MAX_CLASSES = 5000
_MAX_COLUMNS = 100
_kinds: dict[type, tuple[str, type]] = {}


def _of_class(cls: type, name: str) -> Any:
    """Past any metaclass of the user's."""
    return type.__dict__[name].__get__(cls)


def _package(cls: type) -> str:
    return str(_of_class(cls, "__module__")).partition(".")[0]


def type_name(cls: type) -> str:
    package, name = _package(cls), _of_class(cls, "__name__")
    return str(name) if package == "builtins" else f"{package}.{name}"


def _classify(cls: type) -> tuple[str, type]:
    for base in _of_class(cls, "__mro__"):
        package, name = _package(base), _of_class(base, "__name__")
        if package == "builtins" and base in _PLAIN:
            return _PLAIN[base], base
        if package == "numpy" and name in _NUMPY:
            return _NUMPY[name], base
        if package == _package(cls) and name in _LIBRARY.get(package, ()):
            return _LIBRARY[package][name], cls
    return "other", cls


def kind_of(value: object) -> tuple[str, Any]:
    """Its kind, and the class whose methods are safe to use on it."""
    cls = type(value)
    if type(cls) is not type:
        return _classify(cls)
    known = _kinds.get(cls)
    if known is None:
        known = _classify(cls)
        if len(_kinds) < _MAX_CLASSES:
            _kinds[cls] = known
    return known


def attribute(value: object, name: str) -> object:
    """MISSING where reading it would call a property or `__getattr__`."""
    kind, _ = kind_of(value)
    if kind == "module":
        return object.__getattribute__(value, "__dict__").get(name, MISSING)
    if kind not in ("other", "dict", "list"):
        return MISSING
    for base in _of_class(type(value), "__mro__"):
        found = _of_class(base, "__dict__").get(name, MISSING)
        if found is MISSING:
            continue
        cls = type(found)
        if cls is staticmethod:
            return found.__func__
        if cls is FunctionType or _package(cls) == "numba":
            return found
        is_computed = any("__get__" in _of_class(c, "__dict__") for c in _of_class(cls, "__mro__"))
        if is_computed and cls is not MemberDescriptorType:
            return MISSING
        break
    try:
        return object.__getattribute__(value, name)
    except AttributeError:
        return MISSING


def _item(value: object, key: Any) -> object:
    kind, base = kind_of(value)
    if kind == "dict" and type(key) in (str, int):
        return base.get(value, key, MISSING)
    if kind in ("list", "tuple") and type(key) is int:
        size = base.__len__(value)
        return base.__getitem__(value, key) if -size <= key < size else MISSING
    return MISSING


def look_up(expression: Expression, scopes: tuple[Mapping[str, object], ...]) -> object:
    def named(name: str) -> object:
        return next((scope[name] for scope in scopes if name in scope), MISSING)

    value = named(expression.name)
    for kind, key in expression.steps:
        if value is MISSING:
            break
        if kind == ATTRIBUTE:
            value = attribute(value, str(key))
        else:
            value = _item(value, named(str(key)) if kind == NAMED_ITEM else key)
    return value


def plain_array(value: object) -> Any:
    """A view that has none of a subclass's methods."""
    ndarray = sys.modules["numpy"].ndarray
    return value if type(value) is ndarray else ndarray.view(value, ndarray)


def _array(value: Any, _: Any) -> Json:
    array = plain_array(value)
    dtype, size = array.dtype, array.itemsize or 1
    return {
        "shape": array.shape,
        "dtype": "structured" if dtype.names else str(dtype),
        "strides": [stride / size for stride in array.strides],
        "bytes": array.nbytes,
    }


def _tensor(tensor: Any, _: Any) -> Json:
    return {
        "shape": [int(size) for size in tensor.shape],
        "dtype": str(tensor.dtype).replace("torch.", ""),
        "strides": tensor.stride(),
        "bytes": tensor.numel() * tensor.element_size(),
        "device": tensor.device.type,
    }


def _frame(frame: Any, _: Any) -> Json:
    dtypes = sorted({dtype.name for dtype in frame.dtypes.to_numpy()[:_MAX_COLUMNS]})
    described = {"shape": frame.shape, "items": dtypes}
    return {**described, "dtype": dtypes[0]} if len(dtypes) == 1 else described


def _container(value: Any, base: Any) -> Json:
    items = {type_name(type(item)) for item in islice(base.__iter__(value), 4)}
    return {"length": base.__len__(value), "items": sorted(items)}


_DETAILS: dict[str, Callable[[Any, Any], Json]] = {
    "array": _array,
    "tensor": _tensor,
    "sparse": lambda it, _: {"shape": it.shape, "dtype": str(it.dtype), "format": it.format},
    "frame": _frame,
    "series": lambda it, _: {"shape": it.shape, "dtype": str(it.dtype)},
    "dataset": lambda it, _: {"shape": it.shape or (), "dtype": it.dtype.name},
    "text": lambda it, base: {"length": base.__len__(it)},
    "module": lambda it, _: {"name": str(attribute(it, "__name__"))},
    **dict.fromkeys(("list", "tuple", "dict", "set"), _container),
}


def _function(value: Any, base: Any, stacks: Stacks) -> Json:
    if base is type:
        return {"name": f"{_of_class(value, '__module__')}.{_of_class(value, '__name__')}"}
    if base is MethodType:
        return describe(value.__func__, stacks)
    details: Json = {}
    if _package(base) == "numba":
        details["compiled"] = True
        value = getattr(value, "_dispatcher", value).py_func
    details["name"] = f"{getattr(value, '__module__', None) or _package(base)}.{value.__name__}"
    if type(value) is FunctionType:
        file, role = stacks.file(value.__code__.co_filename)
        if role == OWN:
            details["defined"] = {"file": file, "line": value.__code__.co_firstlineno}
    return details


def describe(value: object, stacks: Stacks) -> Json:
    kind, base = kind_of(value)
    described = {"kind": kind, "type": type_name(type(value))}
    try:
        if kind == "function":
            return {**_function(value, base, stacks), **described}
        return {**described, **_DETAILS[kind](value, base)} if kind in _DETAILS else described
    except (AttributeError, ValueError, RuntimeError, TypeError):
        # As for a closed dataset, or a sparse tensor's strides.
        return described
