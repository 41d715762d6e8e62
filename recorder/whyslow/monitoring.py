"""Line events from Python 3.12, through `sys.monitoring`.

It listens to instructions, and switches off all but the first of each line. The LINE event cannot
be switched off within a line, and would make a comprehension up to 1.8 times as slow.
"""

from __future__ import annotations

import sys
from math import inf
from time import perf_counter
from types import CodeType
from typing import Any

from .calls import has_plain_calls
from .events import MAX_CODES, Events, idle
from .line_clock import Stage
from .points import Code

assert sys.version_info >= (3, 12)

#: Those of debuggers, coverage and cProfile stay free.
TOOL = 4
EVENTS = sys.monitoring.events
DISABLE = sys.monitoring.DISABLE

SLOW = 1e-4
#: Switching an event off costs about this many events.
SKIP_COST = 1.5

#: It outlasts a fork, as the events that were set do.
_watched: dict[int, CodeType] = {}


class Monitoring(Events):
    STAGES = (
        Stage(50, 0),
        Stage(100, SLOW, hits=6),
        Stage(60, 5e-6, hits=3),
        Stage(200, SLOW, hits=3),
        Stage(inf, inf),
    )

    _code: Code | None = None

    def start(self) -> None:
        if sys.monitoring.get_tool(TOOL) != "whyslow":
            sys.monitoring.use_tool_id(TOOL, "whyslow")
        self._register(self._instruction, self._called, self._returned)
        self.calibrate()
        sys.monitoring.restart_events()

    def _run_idle(self) -> None:
        sys.monitoring.set_local_events(TOOL, idle.__code__, EVENTS.INSTRUCTION)
        idle()

    def stop(self) -> None:
        def off(*_: object) -> object:
            return DISABLE

        self._register(off, off, off)

    def _register(self, *handlers: Any) -> None:
        for at, event in enumerate((EVENTS.INSTRUCTION, EVENTS.PY_START, EVENTS.PY_RETURN)):
            sys.monitoring.register_callback(TOOL, event, handlers[at])

    def watch(self, code: CodeType) -> None:
        if id(code) in _watched or len(_watched) >= MAX_CODES:
            return
        _watched[id(code)] = code
        calls = EVENTS.PY_START | EVENTS.PY_RETURN if has_plain_calls(code) else 0
        sys.monitoring.set_local_events(TOOL, code, EVENTS.INSTRUCTION | calls)
        for constant in code.co_consts:
            if type(constant) is CodeType:
                self.watch(constant)

    def found(self, code: CodeType) -> None:
        self.watch(code)

    def tick(self, samples: dict[int, int]) -> None:
        was_narrowed = self.clock.stage > 0
        self.clock.open_window(samples, self.STAGES[0].events)
        if was_narrowed or self.clock.window % 4 == 0:
            sys.monitoring.restart_events()

    def _instruction(self, code: CodeType, offset: int) -> object:
        try:
            now = perf_counter()
            known = self._code
            if known is None or known.code is not code:
                known = self._code = self.code_of(code)
                if known is None:
                    return DISABLE
            point = known.points.get(offset)
            if point is None:
                self.clock.overhead += perf_counter() - now + SKIP_COST * self.clock.event_cost
                return DISABLE
            if not point.hits:
                self.on_new_line()
            return None if self.clock.at(point, sys._getframe(1), now) else DISABLE
        except BaseException as error:
            if self.guard.absorbs(error):
                return DISABLE
            raise

    def _called(self, _code: CodeType, _offset: int) -> object:
        try:
            now = perf_counter()
            keep = self.calls.called(sys._getframe(1), now)
            self.clock.exclude(perf_counter() - now)
            return None if keep else DISABLE
        except BaseException as error:
            if self.guard.absorbs(error):
                return DISABLE
            raise

    def _returned(self, _code: CodeType, _offset: int, result: object) -> object:
        try:
            now = perf_counter()
            keep = self.calls.returned(sys._getframe(1), result, now)
            self.clock.exclude(perf_counter() - now)
            return None if keep else DISABLE
        except BaseException as error:
            if self.guard.absorbs(error):
                return DISABLE
            raise
