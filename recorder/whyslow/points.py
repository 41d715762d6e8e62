"""The user's code, cut at the points where the recorder hears of it."""

from __future__ import annotations

from math import inf
from types import CodeType
from typing import TYPE_CHECKING

from . import bytecode
from .stacks import Function

if TYPE_CHECKING:
    from .probes import Looks


class Point:
    """Where a line begins or is jumped to, or with `line` 0 where the function is left."""

    def __init__(self, code: Code, offset: int, end: float, line: int) -> None:
        self.code, self.offset, self.end, self.line = code, offset, end, line
        #: Typical seconds until the next point. Until it is known, the point counts as slow.
        self.duration = inf
        #: The slowest point seen just before it, whose timing it has to end.
        self.after: Point | None = None
        self.next: set[Point] = set()
        #: The last window in which it was let go, and the points that were let go with it.
        self.unwatched = -1
        self.loop: list[Point] = []
        self.window, self.window_hits = -1, 0
        self.hits = 0.0
        self.seconds = 0.0
        #: Those of `hits` that were worked out from a gap.
        self.guessed = 0.0
        #: When to look at its values next.
        self.due = 0.0 if line else inf
        self.looks: Looks | None = None


class Code:
    def __init__(self, code: CodeType, function: Function) -> None:
        self.code, self.function = code, function
        starts = bytecode.line_starts(code)
        ends = [*(offset for offset, _ in starts[1:]), inf]
        self.points = {
            offset: Point(self, offset, ends[at], line) for at, (offset, line) in enumerate(starts)
        }
        self.exit = Point(self, -1, -1, 0)
        self.points.update(dict.fromkeys(bytecode.exits(code), self.exit))
        #: The point whose assignments are still to be looked at.
        self.pending: Point | None = None
        self._uses: bytecode.Uses | None = None

    def uses(self) -> bytecode.Uses:
        if self._uses is None:
            self._uses = bytecode.uses(self.code)
        return self._uses

    def point_at(self, offset: int) -> Point | None:
        """The one whose instructions hold `offset`."""
        return next(
            (each for each in self.points.values() if each.offset <= offset < each.end), None
        )
