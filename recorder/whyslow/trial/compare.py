"""Compares array files, and the calls of watched functions, with those of the original's runs."""

from __future__ import annotations

import glob
import os
import pickle
from collections.abc import Iterator
from typing import Any, NamedTuple, TypedDict

from .leaves import Leaves
from .values import gap_between

# These must agree too, but say nothing of the values.
_OUTLINE = (".length", ".keys", ".shape", ".index")


class Difference(TypedDict):
    where: str
    expected: str | None
    actual: str | None


class Tally(TypedDict):
    """How many values were the same, and how many vary between the original's own runs."""

    same: int
    varying: int
    largestDifference: float
    difference: Difference | None


def _empty() -> Tally:
    return {"same": 0, "varying": 0, "largestDifference": 0.0, "difference": None}


def _add(tally: Tally, where: str, originals: list[Any], actual: Any) -> None:
    expected, *repeats = originals
    gap = gap_between(expected, actual)
    if any(gap_between(expected, repeat).at is not None for repeat in repeats):
        tally["varying"] += 1
    elif gap.at is None:
        tally["same"] += expected is not None and not where.split("\0")[0].endswith(_OUTLINE)
        tally["largestDifference"] = max(tally["largestDifference"], gap.size)
    elif tally["difference"] is None:
        where = where.replace("\0", gap.at)
        tally["difference"] = {"where": where, "expected": gap.expected, "actual": gap.actual}


def _hdf5_leaves(path: str) -> Leaves:
    import h5py

    leaves: Leaves = {}

    def visit(name: str, item: Any) -> None:
        is_array = isinstance(item, h5py.Dataset) and item.shape is not None
        leaves[f"/{name}"] = item if is_array else None
        for key, value in item.attrs.items():
            leaves[f"/{name}.attrs[{key!r}]"] = None if isinstance(value, h5py.Empty) else value

    file = h5py.File(path, "r")
    visit("", file)
    file.visititems(visit)
    return leaves


def _file_leaves(path: str, kind: str) -> Any:
    if kind == "hdf5":
        return _hdf5_leaves(path)
    import numpy as np

    return np.load(path) if kind == "npz" else {"": np.load(path, mmap_mode="r")}


def _type_of(leaf: Any) -> str:
    """The length of strings follows from their values."""
    dtype = getattr(leaf, "dtype", None)
    return "" if dtype is None or dtype.kind in "SU" else str(dtype)


def compare_files(kind: str, originals: list[str], actual: str) -> Tally:
    runs, found = [_file_leaves(path, kind) for path in originals], _file_leaves(actual, kind)
    tally = _empty()
    for name in dict.fromkeys([*runs[0], *found]):
        presence = {name in run for run in runs}
        if len(presence) > 1:
            tally["varying"] += 1
        elif presence != {name in found}:
            sides = ["present" if name in each else None for each in (runs[0], found)]
            tally["difference"] = {"where": name, "expected": sides[0], "actual": sides[1]}
        else:
            expected, leaf = [run[name] for run in runs], found[name]
            _add(tally, f"{name}\0", expected, leaf)
            if not tally["difference"] and _type_of(expected[0]) != _type_of(leaf):
                _add(tally, f"{name}.dtype", [_type_of(expected[0])], _type_of(leaf))
        if tally["difference"]:
            break
    return tally


class Call(NamedTuple):
    function: str
    number: int
    arguments: int
    # How many of the calls looked at so far had these arguments.
    occurrence: int
    returned: Leaves
    changed: Leaves


def _calls_in(folder: str) -> Iterator[Call]:
    """These pickles were written by watch.py, in a folder that only the user can reach."""
    for path in glob.glob(os.path.join(glob.escape(folder), "calls-*")):
        with open(path, "rb") as file:
            try:
                while True:
                    yield Call(*pickle.load(file))
            except (EOFError, pickle.UnpicklingError):
                continue


def _by_arguments(calls: list[Call]) -> dict[tuple[int, int], Call]:
    """Where two processes had the same call, there is no telling which one matches."""
    grouped: dict[tuple[int, int], list[Call]] = {}
    for call in calls:
        grouped.setdefault((call.arguments, call.occurrence), []).append(call)
    return {key: alike[0] for key, alike in grouped.items() if len(alike) == 1}


def _compare_call(tally: Tally, originals: list[Call], actual: Call) -> None:
    first = originals[0]
    where = f"\0 of call {first.number:,}"
    runs = [{**call.returned, **call.changed} for call in originals]
    found = {**actual.returned, **actual.changed}
    for path in runs[0]:
        # A set in place of a list has other leaves, and is left to the program's own output.
        if path in found and all(path in run for run in runs):
            _add(tally, path + where, [run[path] for run in runs], found[path])
    for path in sorted(first.changed.keys() ^ actual.changed.keys()):
        # An object's fields may be scratch, but a caller's array must change on both sides.
        if getattr(runs[0].get(path, found.get(path)), "ndim", 0) and "." not in path:
            states = [
                ["changed" if path in call.changed else "unchanged" for call in calls]
                for calls in (originals, [actual])
            ]
            _add(tally, f"argument {path}{where}", states[0], states[1][0])


def compare_calls(originals: list[str], actual: str) -> dict[str, Tally]:
    """By function. Calls are paired by their arguments, since an edit may reorder or drop some."""
    *runs, found = [list(_calls_in(folder)) for folder in [*originals, actual]]
    tallies: dict[str, Tally] = {}
    for function in dict.fromkeys(call.function for call in found):
        tally = tallies[function] = _empty()
        *expected, offered = [
            _by_arguments([call for call in calls if call.function == function])
            for calls in [*runs, found]
        ]
        for key, call in offered.items():
            if all(key in run for run in expected):
                # A repeat may see other globals, so it pairs only with the call of its own number.
                if call.occurrence == 1 or call.number == expected[0][key].number:
                    _compare_call(tally, [run[key] for run in expected], call)
    return tallies
