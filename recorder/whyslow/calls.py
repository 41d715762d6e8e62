"""Counts the calls of the user's functions that repeat an earlier call's arguments and result."""

from __future__ import annotations

from time import perf_counter
from types import CodeType, FrameType
from typing import NamedTuple

from .budget import BYTES_A_SECOND, Budget
from .digest import QUICK_BYTES, Digest, Opaque, is_plain_object
from .probes import local_values
from .stacks import Function, Stacks
from .values import Json, describe, kind_of

MAX_REMEMBERED = 4096
MAX_IN_ALL = 100_000
MAX_PENDING = 256
#: A call that takes this many times the cost of looking at it is always looked at.
CHEAP = 60

_FUNCTION, _GENERATORS, _VARIADIC = 0x1, 0x20 | 0x80 | 0x200, (0x4, 0x8)
_BY_VALUE = ("number", "text", "tuple", "function", "module")


def has_plain_calls(code: CodeType) -> bool:
    is_comprehension = code.co_varnames[:1] == (".0",)
    return bool(code.co_flags & _FUNCTION) and not (code.co_flags & _GENERATORS or is_comprehension)


class Earlier:
    def __init__(self, objects: int) -> None:
        self.objects = objects
        self.result: int | None = None
        #: A digest of every byte, where the key only sampled them.
        self.whole: int | None = None


class FunctionCalls:
    def __init__(self, code: CodeType, function: Function) -> None:
        self.function = function
        count = code.co_argcount + code.co_kwonlyargcount
        self.names = code.co_varnames[: count + sum(bool(code.co_flags & f) for f in _VARIADIC)]
        self.counts = dict.fromkeys(
            ("seen", "repeats", "sameObjects", "differed", "mutated", "opaque"), 0
        )
        self.seconds = self.repeat_seconds = 0.0
        self.arguments: dict[str, Json] = {}
        self.result: Json | None = None
        self.earlier: dict[int, Earlier] = {}
        self.budget = Budget(2e-3, 0.01)
        self.sampled = self.paused = self.is_slow = False
        #: By the `id` of each call's frame.
        self.pending: dict[int, Pending] = {}
        self.has_stray_return = False


class Pending(NamedTuple):
    earlier: Earlier
    objects: int
    began: float
    cost: float


class Calls:
    def __init__(self, stacks: Stacks) -> None:
        self._stacks = stacks
        self._functions: dict[Function, FunctionCalls] = {}
        self._budget = Budget(0.01, 0.02)
        self._checking = Budget(0.01, 0.015)
        self._remembered = 0

    def _of(self, code: CodeType) -> FunctionCalls:
        function = self._stacks.function(code)
        calls = self._functions.get(function)
        if calls is None:
            calls = self._functions[function] = FunctionCalls(code, function)
        return calls

    def called(self, frame: FrameType, now: float) -> bool:
        """Returns whether to hear of this function's next call in this window."""
        calls = self._of(frame.f_code)
        is_free = calls.is_slow or calls.counts["seen"] == 0
        calls.paused = not is_free and min(calls.budget.left(now), self._budget.left(now)) <= 0
        calls.has_stray_return = False
        if calls.paused:
            calls.sampled = True
            # A call that is not heard of may get the frame of one whose return was not.
            calls.pending.clear()
            return False
        scope = local_values(frame)
        values = {name: scope[name] for name in calls.names if name in scope}
        if calls.counts["seen"] % 16 == 0:
            calls.arguments = {name: describe(each, self._stacks) for name, each in values.items()}
        calls.counts["seen"] += 1
        try:
            cost = self._remember(calls, frame, list(values.values()), now)
        except Opaque:
            cost = perf_counter() - now
            calls.counts["opaque"] += 1
            calls.pending.pop(id(frame), None)
        if not calls.is_slow:
            calls.budget.spend(2 * cost)
            self._budget.spend(2 * cost)
        return True

    def _remember(
        self, calls: FunctionCalls, frame: FrameType, values: list[object], now: float
    ) -> float:
        """Returns the seconds that it took, less those of reading every byte."""

        def key_by(digest: Digest) -> int:
            names = frame.f_code.co_names
            is_method = calls.names[:1] == ("self",) and values and is_plain_object(values[0])
            head = digest.of_attributes(values[0], names) if is_method else 0
            return hash((head, *map(digest.of, values[1:] if is_method else values)))

        quick = Digest(QUICK_BYTES)
        key = key_by(quick)
        objects = hash(tuple(id(each) for each in values if kind_of(each)[0] not in _BY_VALUE))
        cost = perf_counter() - now
        earlier = calls.earlier.get(key)
        if earlier is None:
            earlier = Earlier(objects)
            if len(calls.earlier) < MAX_REMEMBERED and self._remembered < MAX_IN_ALL:
                calls.earlier[key] = earlier
                self._remembered += 1
        elif 0 < quick.unread < self._checking.left(now) * BYTES_A_SECOND:
            # A sample of a large array misses a change to one element.
            whole = key_by(Digest(2 * quick.unread + QUICK_BYTES))
            self._checking.spend(perf_counter() - now)
            if earlier.whole not in (None, whole):
                calls.counts["mutated"] += 1
                earlier.result = None
            earlier.whole = whole
        if len(calls.pending) >= MAX_PENDING:
            calls.pending.clear()
        calls.pending[id(frame)] = Pending(earlier, objects, perf_counter(), cost)
        return cost

    def returned(self, frame: FrameType, result: object, now: float) -> bool:
        calls = self._of(frame.f_code)
        pending = calls.pending.pop(id(frame), None)
        if pending is None:
            # The first may be of a call that was running when this window opened.
            calls.has_stray_return = not calls.has_stray_return
            return calls.has_stray_return or not calls.paused
        seconds = now - pending.began
        calls.seconds += seconds
        calls.is_slow = seconds > CHEAP * pending.cost
        if calls.result is None or calls.is_slow:
            calls.result = describe(result, self._stacks)
        try:
            digest = Digest(QUICK_BYTES).of(result)
        except Opaque:
            return True
        earlier = pending.earlier
        if earlier.result == digest:
            calls.counts["repeats"] += 1
            calls.repeat_seconds += seconds
            calls.counts["sameObjects"] += earlier.objects == pending.objects
        elif earlier.result is not None:
            calls.counts["differed"] += 1
        earlier.result, earlier.objects = digest, pending.objects
        return True

    def as_json(self) -> list[Json]:
        return [
            {
                "file": function.file,
                "line": function.line,
                "name": function.name,
                **calls.counts,
                "seconds": calls.seconds,
                "repeatSeconds": calls.repeat_seconds,
                "sampled": calls.sampled,
                "arguments": calls.arguments,
                **({"result": calls.result} if calls.result else {}),
            }
            for function, calls in list(self._functions.items())
        ]
