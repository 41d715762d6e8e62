"""What the two sources of line events have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import inf
from types import CodeType

from .calls import Calls
from .guard import Guard
from .line_clock import LineClock, Stage
from .points import Code
from .probes import Probes
from .stacks import Stacks

MAX_CODES = 20_000


def idle() -> None:
    for _ in range(10):
        pass


class Events(ABC):
    STAGES: tuple[Stage, ...]

    def __init__(self, stacks: Stacks, guard: Guard, on_new_line: Callable[[], None]) -> None:
        self.stacks, self.guard, self.on_new_line = stacks, guard, on_new_line
        self.probes = Probes(stacks)
        self.clock = LineClock(stacks, self.probes, self.STAGES)
        self.calls = Calls(stacks)
        self.codes: dict[int, Code] = {}

    def code_of(self, code: CodeType) -> Code | None:
        known = self.codes.get(id(code))
        if known is None and len(self.codes) < MAX_CODES:
            known = self.codes[id(code)] = Code(code, self.stacks.function(code))
        return known

    def calibrate(self) -> None:
        """Lines that do nothing show what an event costs."""
        real, calls, costs = self.clock, self.calls, []
        self.clock = LineClock(self.stacks, self.probes, (Stage(inf, 0),))
        self.calls = Calls(self.stacks)
        for _ in range(6):
            self.clock.open_window({}, inf)
            self._run_idle()
            entries = [each for one in self.clock.threads.values() for each in one.window.values()]
            costs += [seconds / hits for seconds, hits in entries if hits >= 10]
        self.codes.clear()
        self.clock, self.calls = real, calls
        real.event_cost = sorted(costs)[len(costs) // 2] if costs else 0.0

    @abstractmethod
    def _run_idle(self) -> None:
        """Calls `idle` with its lines heard."""

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def watch(self, code: CodeType) -> None:
        """Follows code of the user's, and the functions that it defines."""

    def found(self, code: CodeType) -> None:  # noqa: B027
        """A sample has found code of the user's, whose definition may have gone unheard."""

    @abstractmethod
    def tick(self, samples: dict[int, int]) -> None:
        """Opens the next window, if it is due. `samples` has each thread's stack."""
