"""Wraps an edited function, to keep what it returns or to time its first calls."""

from __future__ import annotations

import functools
import os
import pickle
import signal
import sys
from collections import Counter
from collections.abc import Callable
from time import perf_counter
from types import FunctionType
from typing import Any

from .leaves import Leaves, digest, elements_in, leaves_of
from .plan import PLAN, append, note, note_peak

# Once this many elements have been read, the gap to the next look is as long as the run so far.
BUDGET = 4_000_000
LEAST_CALLS = 4


class _Watch:
    """Which calls are looked at depends on their arguments alone, so it is alike on both sides."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.calls = self.next_look = self.spent = self.returned = self.depth = 0
        self.first = self.later = 0.0
        self.seen: Counter[int] = Counter()
        self.cut = PLAN["cut"] if PLAN["cut"] and PLAN["cut"]["function"] == name else None

    def call(self, run: Callable[[], object], arguments: Callable[[], dict[str, Any]]) -> object:
        # Remembering changes how often a function calls itself, so only outer calls count.
        if self.depth:
            return run()
        self.calls += 1
        is_due = PLAN["captures"] and self.calls > self.next_look
        before = _taken(arguments()) if is_due else None
        self.depth += 1
        start = perf_counter()
        try:
            result = run()
        finally:
            self.depth -= 1
        seconds = perf_counter() - start
        if before is not None:
            self.keep(before, arguments(), result)
        if self.cut:
            self.time(seconds, self.cut["calls"], self.cut["seconds"])
        return result

    def keep(self, before: Leaves, arguments: dict[str, Any], result: object) -> None:
        digests = {path: digest(leaf) for path, leaf in before.items()}
        changed = {
            path: leaf
            for path, leaf in (_taken(arguments) or {}).items()
            if digests.get(path) != digest(leaf)
        }
        returned = _taken({"result": result}) or {}
        key = digest(sorted(digests.items()))
        self.seen[key] += 1
        self.spent += 2000 + elements_in(before) + elements_in(returned)
        self.next_look = self.calls + self.calls * self.spent // BUDGET
        call = (self.name, self.calls, key, self.seen[key], returned, changed)
        append(f"calls-{os.getpid()}", pickle.dumps(call))

    def time(self, seconds: float, most_calls: int | None, most_seconds: float) -> None:
        self.returned += 1
        # The first call may compile, which the whole run pays for only once.
        if self.returned == 1:
            self.first = seconds
        else:
            self.later += seconds
        is_enough = self.returned >= LEAST_CALLS and self.later >= most_seconds
        if self.returned == most_calls or (most_calls is None and is_enough):
            note(cut={"calls": self.returned, "first": self.first, "later": self.later})
            note_peak()
            sys.stdout.flush()
            sys.stderr.flush()
            os.killpg(0, signal.SIGKILL)


def _taken(values: dict[str, Any]) -> Leaves | None:
    try:
        return {
            path: leaf
            for name, value in values.items()
            for path, leaf in leaves_of(value, name).items()
        }
    except Exception:
        return None  # A value that cannot be read is no reason to stop the program.


_watches: dict[str, _Watch] = {}
os.register_at_fork(after_in_child=_watches.clear)


def _call(
    name: str, parameters: list[str], function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> object:
    watch = _watches.get(name) or _watches.setdefault(name, _Watch(name))
    return watch.call(
        lambda: function(*args, **kwargs),
        lambda: {**dict(zip(parameters, args)), **kwargs},  # noqa: B905
    )


def watched(name: str, parameters: list[str]) -> Callable[[Any], Any]:
    """The outermost decorator, put there by instrument.py."""

    def decorate(function: Any) -> Any:
        if isinstance(function, (staticmethod, classmethod)):
            return type(function)(decorate(function.__func__))
        if not isinstance(function, FunctionType) and not hasattr(function, "__wrapped__"):
            return function

        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> object:
            return _call(name, parameters, function, args, kwargs)

        # By _numba_type_, compiled code calls a compiled function directly, past the wrapper.
        for attribute in ("_numba_type_", "cache_clear", "cache_info"):
            if hasattr(function, attribute):
                setattr(wrapper, attribute, getattr(function, attribute))
        return wrapper

    return decorate
