"""Looks at the values that a line uses: often where it is hot, and at two trips in a row."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from time import perf_counter
from types import FrameType

from .budget import BYTES_A_SECOND, Budget
from .digest import QUICK_BYTES, Digest, Opaque
from .points import Point
from .stacks import Stacks
from .values import MISSING, Json, describe, look_up

HOT_SHARE = 0.02
#: A line that took this long is looked at, whatever is left of the budget.
SLOW_SECONDS = 3e-3
MAX_EXPRESSIONS = 32
MAX_SPREAD = 64

_OPTIMIZED = 1
_KEEP_LOCALS = frozenset(("locals", "vars", "exec", "eval"))


def local_values(frame: FrameType) -> Mapping[str, object]:
    values, code = frame.f_locals, frame.f_code
    if not code.co_flags & _OPTIMIZED:
        # A class body's namespace may be a mapping of the user's.
        return values if type(values) is dict else {}
    if sys.version_info[:2] != (3, 12) or not _KEEP_LOCALS.isdisjoint(code.co_names):
        return values
    # This is a copy that the frame keeps, which would hold a deleted array or an open file.
    copy = dict(values)
    values.clear()
    return copy


class Observed:
    def __init__(self, value: Json) -> None:
        self.first = self.last = value
        self.compared = self.unchanged = 0
        self.constant = True
        self.quick: int | None = None
        self.digest: int | None = None
        #: Of a number or a string, from the first look of each pair.
        self.spread: list[int] = []


class Looks:
    def __init__(self, now: float) -> None:
        self.since = now
        self.values: dict[str, Observed] = {}
        self.results: dict[str, Json] = {}
        #: During a pair of looks: the hit of the first, and the bytes that a digest read.
        self.pair: tuple[float, float] | None = None


def _digest(value: object, limit: float) -> int | None:
    try:
        return Digest(limit).of(value)
    except Opaque:
        return None


class Probes:
    def __init__(self, stacks: Stacks) -> None:
        self._stacks = stacks
        self._budget = Budget(0.02, 0.025)
        self._began = perf_counter()

    def look(self, point: Point, frame: FrameType, now: float) -> None:
        """Before the line runs."""
        looks, left = point.looks, self._budget.left(now)
        is_hot = point.seconds > HOT_SHARE * (now - self._began)
        if looks is None:
            point.code.pending = point
            if left <= 0 and point.seconds < SLOW_SECONDS:
                return
        elif looks.pair is None and left <= (0 if is_hot else 5e-3):
            point.due = now + 0.02
            return
        looks = self._look(point, frame, now, left if is_hot else 0)
        cost = perf_counter() - now
        self._budget.spend(cost)
        if looks.pair is None:
            point.due = now + (now - looks.since) / 50 + cost * (100 if is_hot else 500)
        point.code.pending = point

    def _look(self, point: Point, frame: FrameType, now: float, seconds: float) -> Looks:
        looks = point.looks = point.looks or Looks(now)
        expressions = list(point.code.uses().loads.get(point.line, {}).values())[:MAX_EXPRESSIONS]
        is_next_trip = looks.pair is not None and point.hits == looks.pair[0] + 1
        limit = looks.pair[1] if looks.pair else max(QUICK_BYTES, seconds * BYTES_A_SECOND / 4)
        looks.pair = None if looks.pair else (point.hits, limit)
        scopes = local_values(frame), frame.f_globals, frame.f_builtins
        for expression in expressions:
            value = look_up(expression, scopes)
            if value is MISSING:
                continue
            described = describe(value, self._stacks)
            seen = looks.values.get(expression.text)
            quick = _digest(value, QUICK_BYTES)
            if seen is None:
                seen = looks.values[expression.text] = Observed(described)
                seen.quick = quick
            is_like_last = quick is not None and quick == seen.quick
            needs_all = limit > QUICK_BYTES and (looks.pair is not None or is_like_last)
            digest = _digest(value, limit) if needs_all else quick
            if is_next_trip and quick is not None:
                is_like_last = is_like_last and digest == seen.digest
                seen.compared += 1
                seen.unchanged += is_like_last
            is_key = described["kind"] in ("number", "text") and looks.pair is not None
            if is_key and quick is not None and len(seen.spread) < MAX_SPREAD:
                seen.spread.append(quick)
            seen.constant = seen.constant and is_like_last
            seen.last, seen.quick, seen.digest = described, quick, digest
        return looks

    def look_after(self, point: Point, frame: FrameType) -> None:
        """At the next point of the same function: what was assigned, and what was passed over."""
        point.code.pending = None
        began = perf_counter()
        looks = point.looks
        if looks is None:
            if point.seconds < SLOW_SECONDS:
                return
            looks = self._look(point, frame, began, 0)
        stores = [each for at, each in point.code.uses().stores if point.offset <= at < point.end]
        scopes = (local_values(frame), frame.f_globals) if stores else ()
        for expression in stores:
            value = look_up(expression, scopes)
            if value is not MISSING:
                looks.results[expression.text] = describe(value, self._stacks)
        self._budget.spend(perf_counter() - began)
