"""Time by stack, and the use of cores and memory, in steps that widen as the run goes on."""

from __future__ import annotations

from collections.abc import Iterator

FIRST_STEP = 0.02
MAX_STEPS = 400
MAX_ENTRIES = 40_000
MAX_THREADS = 64

Step = dict[int, float]


class Timeline:
    def __init__(self) -> None:
        self.step = FIRST_STEP
        self.threads: dict[str, list[Step]] = {}
        self.cpu: list[float] = []
        self.ready: list[float] = []
        self.bytes: list[float] = []
        self._entries = 0

    def _overlaps(self, begin: float, end: float) -> Iterator[tuple[int, float]]:
        """Each step in a stretch of time, and its share of that stretch."""
        while end > self.step * MAX_STEPS or (self._entries > MAX_ENTRIES and end > 8 * self.step):
            self._widen()
        step = self.step
        first, last = int(begin / step), int(end / step)
        for at in range(first, last + 1):
            inside = min(end, (at + 1) * step) - max(begin, at * step)
            yield at, 1.0 if first == last else max(inside, 0.0) / (end - begin)

    def add_time(self, thread: str, begin: float, end: float, charges: Step) -> None:
        if thread not in self.threads and len(self.threads) >= MAX_THREADS:
            thread = "other threads"
        steps = self.threads.setdefault(thread, [])
        for at, share in self._overlaps(begin, end):
            steps.extend({} for _ in range(at + 1 - len(steps)))
            step = steps[at]
            self._entries -= len(step)
            for stack, seconds in charges.items():
                step[stack] = step.get(stack, 0.0) + seconds * share
            self._entries += len(step)

    def add_usage(self, begin: float, end: float, cpu: float, ready: float, size: float) -> None:
        for at, share in self._overlaps(begin, end):
            for series in (self.cpu, self.ready, self.bytes):
                series.extend([0.0] * (at + 1 - len(series)))
            self.cpu[at] += cpu * share
            self.ready[at] += ready * share
            self.bytes[at] = max(self.bytes[at], size)

    def _widen(self) -> None:
        self.step *= 2
        for series, join in ((self.cpu, sum), (self.ready, sum), (self.bytes, max)):
            series[:] = [join(series[at : at + 2]) for at in range(0, len(series), 2)]
        for steps in self.threads.values():
            for at in range(1, len(steps), 2):
                earlier = steps[at - 1]
                for stack, seconds in steps[at].items():
                    earlier[stack] = earlier.get(stack, 0.0) + seconds
            del steps[1::2]
        self._entries = sum(len(step) for steps in self.threads.values() for step in steps)
