"""What h5py opens, looks up and reads: the sizes of selections, and never their indices."""

from __future__ import annotations

import os
import sys
from math import prod
from typing import Any

from ..effects import Effects
from ..guard import Guard
from ..observe import announce, observe, observe_some
from ..stacks import Stacks
from ..values import Json
from .hdf5_layout import axes_of, identity_of, layout_of, name_heap_of

MAX_RECORDS = 500
#: Objects are told apart until this many have been seen.
MAX_DISTINCT = 4096
#: Calls are passed over until they have taken about this long, which hides the cost of a look.
SECONDS_A_LOOK = 2e-3
MOST_PASSED = 1000
#: A place's first calls are all looked at.
FIRST_CALLS = 8
#: Only after a lookup this slow is its group's name heap measured, and only so many times.
SLOW_LOOKUP = 1e-3
MOST_HEAPS = 6


class Tally:
    """The calls from one place. One that is looked at stands for those passed over before it."""

    def __init__(self, file: str, line: int, details: Json) -> None:
        self.record: Json = {"file": file, "line": line, "count": 0, "seconds": 0.0, **details}
        self.record.update(estimated=False, seen=0, distinct=0)
        self.heaps_measured = 0
        self.last_handle = 0
        self._objects: set[int] = set()

    def add(self, weight: int, seconds: float) -> int:
        """Gives the number of calls that it was counted as."""
        record = self.record
        weight = weight if record["count"] else 1
        record["count"] += weight
        record["seconds"] += weight * seconds
        record["estimated"] |= weight > 1
        return weight

    def meet(self, identity: object) -> None:
        if len(self._objects) < MAX_DISTINCT:
            self._objects.add(hash(identity))
            self.record["seen"] += 1
            self.record["distinct"] = len(self._objects)

    def calls_to_pass(self, seconds: float) -> int:
        count: int = self.record["count"]
        most = min(int(SECONDS_A_LOOK / max(seconds, 1e-7)), MOST_PASSED, count // FIRST_CALLS)
        # An uneven stride cannot fall in step with a loop that makes several calls.
        return max(most - int(seconds * 1e9) % (most // 2 + 2), 0)


class Hdf5:
    def __init__(self, stacks: Stacks, guard: Guard, effects: Effects) -> None:
        self._stacks, self._guard, self._effects = stacks, guard, effects
        self._reads: dict[tuple[object, ...], Tally] = {}
        self._lookups: dict[tuple[object, ...], Tally] = {}
        self._opened_at: dict[bytes, Json] = {}

    def follow(self, h5py: Any) -> None:
        guard = self._guard
        announce(h5py._hl.files, "make_fid", self._opening, guard)
        observe(h5py._hl.files, "make_fid", self._opened, guard)
        observe_some(h5py.Dataset, "__getitem__", self._read, guard)
        observe_some(h5py.Dataset, "__array__", self._read_whole, guard)
        # Where there is a `_get`, `get` and `items` use it and pass `__getitem__` by.
        getter = "_get" if hasattr(h5py.Group, "_get") else "__getitem__"
        observe_some(h5py.Group, getter, self._look_up, guard)
        observe_some(h5py.Group, "__contains__", self._look_up, guard)

    def _site(self) -> tuple[str, int, int]:
        """The offset tells apart the calls of one line."""
        frame = self._stacks.own_frame(sys._getframe())
        return (*self._stacks.place(frame), frame.f_lasti if frame else 0)

    def _opening(self, arguments: tuple[Any, ...]) -> None:
        name, mode = arguments[:2]
        # In place of a file object's name, h5py passes its `repr`.
        if type(mode) is str and not os.fsdecode(name).startswith("<"):
            kind = "reads" if mode == "r" else "writes"
            self._effects.opened(name, kind, is_read=mode in ("r", "r+", "a"))

    def _opened(self, arguments: tuple[Any, ...], _: object, __: object, seconds: float) -> None:
        site, name = self._site(), arguments[0]
        if name in self._opened_at or len(self._opened_at) < MAX_DISTINCT:
            self._opened_at[name] = {"file": site[0], "line": site[1]}
        tally = self._lookup_tally(site, "file", name) if arguments[1] == "r" else None
        if tally is not None:
            tally.add(1, seconds)
            tally.meet(name)

    def _origin(self, name: bytes) -> Json:
        return {"openedAt": self._opened_at[name]} if name in self._opened_at else {}

    def _lookup_tally(self, site: tuple[str, int, int], of: str, name: bytes) -> Tally | None:
        if site not in self._lookups and site[0] and len(self._lookups) < MAX_RECORDS:
            self._lookups[site] = Tally(site[0], site[1], {"of": of, **self._origin(name)})
        return self._lookups.get(site)

    def _look_up(self, arguments: tuple[Any, ...], weight: int, seconds: float) -> int:
        group, name = arguments[:2]
        if type(name) not in (str, bytes, sys.modules["numpy"].str_) or not group.id:
            return 0
        identity = identity_of(group)
        tally = self._lookup_tally(self._site(), "object", identity[0])
        if tally is None:
            return MOST_PASSED
        tally.add(weight, seconds)
        tally.meet((identity, name))
        if seconds > SLOW_LOOKUP and tally.heaps_measured < MOST_HEAPS:
            tally.heaps_measured += 1
            if "heap" not in tally.record:
                tally.record.update(name_heap_of(group, name))
        return tally.calls_to_pass(seconds)

    def _read_whole(self, arguments: tuple[Any, ...], weight: int, seconds: float) -> int:
        return self._read((arguments[0], ()), weight, seconds)

    def _read(self, arguments: tuple[Any, ...], weight: int, seconds: float) -> int:
        dataset, selection = arguments[:2]
        shape = dataset.id.shape
        axes = None if shape is None else axes_of(selection, shape)
        site = self._site()
        if axes is None or not site[0]:
            return int(SECONDS_A_LOOK / max(seconds, 1e-6))
        identity = identity_of(dataset)
        key = (*site, *(axis["by"] for axis in axes))
        tally = self._reads.get(key)
        if tally is None:
            if len(self._reads) >= MAX_RECORDS:
                return MOST_PASSED
            details = {"values": 0, "handles": 0, **self._origin(identity[0])}
            tally = self._reads[key] = Tally(site[0], site[1], details)
        record = tally.record
        # The largest dataset stands for all that the place reads.
        if "shape" not in record or prod(shape) > prod(record["shape"]):
            record.update(layout_of(dataset), shape=shape, axes=axes)
        record["values"] += tally.add(weight, seconds) * prod(axis["count"] for axis in axes)
        record["handles"] += dataset.id.id != tally.last_handle
        tally.last_handle = dataset.id.id
        tally.meet(identity)
        return tally.calls_to_pass(seconds)

    def as_json(self) -> Json:
        def records(tallies: dict[tuple[object, ...], Tally]) -> list[Json]:
            return [dict(each.record) for each in list(tallies.values()) if each.record["count"]]

        return {"hdf5Reads": records(self._reads), "hdf5Lookups": records(self._lookups)}
