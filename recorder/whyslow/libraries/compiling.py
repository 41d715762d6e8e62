"""What Numba compiles, how often, and for which arguments."""

from __future__ import annotations

import sys
from time import perf_counter
from typing import Any

from ..guard import Guard
from ..observe import observe
from ..stacks import OWN, Stacks
from ..values import Json, describe


class Compiling:
    def __init__(self, stacks: Stacks, guard: Guard) -> None:
        self._stacks, self._guard = stacks, guard
        self._compiled: dict[tuple[str, int], Json] = {}
        #: When each of the latest compilations ended, and how long it took.
        self._latest: list[tuple[float, float]] = []

    def follow(self, dispatcher: Any) -> None:
        observe(dispatcher.Dispatcher, "__init__", self._decorated, self._guard)
        observe(dispatcher.Dispatcher, "compile", self._compile, self._guard)
        observe(dispatcher._DispatcherBase, "_compile_for_args", self._first_call, self._guard)

    def follow_ufuncs(self, builder: Any) -> None:
        """What `vectorize` and `guvectorize` make."""
        observe(builder.UFuncDispatcher, "__init__", self._decorated, self._guard)
        observe(builder.UFuncDispatcher, "compile", self._compile, self._guard)

    def _record(self, dispatcher: Any) -> Json:
        """A library's own functions get one that is not kept."""
        function = self._stacks.function(dispatcher.py_func.__code__)
        record: Json = {"file": function.file, "line": function.line, "name": function.name}
        record.update(copies=0, count=0, seconds=0.0, cached=False, arguments={})
        if function.role != OWN:
            return record
        return self._compiled.setdefault((function.file, function.line), record)

    def _decorated(self, arguments: tuple[Any, ...], *_: object) -> None:
        self._record(arguments[0])["copies"] += 1

    def _compile(self, arguments: tuple[Any, ...], _: object, __: object, seconds: float) -> None:
        dispatcher = arguments[0]
        # A signature that it already has is only looked up.
        if seconds < 1e-3:
            return
        record = self._record(dispatcher)
        if self._stacks.function(dispatcher.py_func.__code__).role == OWN:
            seconds = self._less_callees(seconds)
        file, line = self._stacks.place(sys._getframe())
        record["at"] = {"file": file, "line": line}
        record["count"] += 1
        record["seconds"] += seconds
        cache = dispatcher._cache if hasattr(dispatcher, "_cache") else dispatcher.cache
        record["cached"] = type(cache).__name__ != "NullCache"

    def _less_callees(self, seconds: float) -> float:
        """The user's functions that it calls were compiled meanwhile, and are counted already."""
        now = perf_counter()
        inner = sum(taken for end, taken in self._latest if end > now - seconds)
        own = max(seconds - inner, 0)
        self._latest = [*self._latest[-100:], (now, own)]
        return own

    def _first_call(self, arguments: tuple[Any, ...], *_: object) -> None:
        dispatcher, *values = arguments
        names = dispatcher.py_func.__code__.co_varnames
        described = {
            name: describe(values[at], self._stacks) for at, name in enumerate(names[: len(values)])
        }
        self._record(dispatcher)["arguments"] = described

    def as_json(self) -> list[Json]:
        return [record for record in list(self._compiled.values()) if "at" in record]
