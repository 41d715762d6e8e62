"""Times each line of the user's code, at a bounded cost.

Samples alone put an operator's time on a later line, since Python changes threads only at calls
and at the ends of loops. Line events are exact, and too slow to leave on. So each tick opens a
window: every line is timed for some events, then inner loops are let go, then all but the slow and
the rare lines. The time of the lines that were let go, the gap, is shared out as they were measured
in that window. Where all lines are slow there is no gap, and times and trips are exact.

No lock is taken, since a user's finalizer could run under it. A race moves microseconds.
"""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable
from math import inf
from time import perf_counter
from types import FrameType
from typing import NamedTuple

from .points import Code, Point
from .probes import Probes
from .stacks import NO_STACK, Stacks

GAP = -2
#: A tick that wakes this late was held up by one operation, which the sample has caught.
LATE = 0.05
#: A thread needs time to wake after a tick, which is not its line's.
WAKING = 1e-4
QUICKEST_LINE = 1e-8
#: Walking a stack for this long counts as one more event, so that a recursion costs no more.
DEEP_STACK = 4e-6


class Stage(NamedTuple):
    """For this many events, times lines that take `floor` seconds or have not run `hits` times."""

    events: float
    floor: float
    hits: float = 0


class ThreadClock:
    def __init__(self, now: float, stack: int) -> None:
        #: Since when `stack` has run. Infinite while the thread is inside the recorder.
        self.last = now
        self.stack = stack
        self.point: Point | None = None
        self.running = 0.0
        self.had_event = False
        self.gap = 0.0
        #: The points that were let go since the last line was timed: the loop that runs in the gap.
        self.loop: list[Point] = []
        #: Seconds and hits in this window.
        self.window: dict[tuple[int, Point], list[float]] = {}
        #: Seconds since the last tick, by stack.
        self.charges: dict[int, float] = {}
        #: For a stack of the user's: the library calls in which a sample last found it.
        self.tails: dict[int, int] = {}
        # Holding the frame itself would keep its variables alive.
        self.frame = 0
        self.code: Code | None = None
        self.callers = NO_STACK

    def charge(self, stack: int, seconds: float) -> None:
        charges = self.charges
        charges[stack] = charges.get(stack, 0.0) + seconds

    def timed(self, point: Point, seconds: float) -> None:
        self.charge(self.stack, seconds)
        point.seconds += seconds
        entry = self.window.get((self.stack, point))
        if entry is None:
            self.window[self.stack, point] = [seconds, 1.0]
        else:
            # A line's first run in a window is slowed by the opening of the window.
            entry[0] = seconds + (seconds if entry[1] == 1 else entry[0])
            entry[1] += 1

    def peers(self, is_sampled: Callable[[int], bool]) -> list[Point]:
        """The points that ran about as often in this window as the sampled line: its loop's."""
        hits: dict[Point, float] = {}
        sampled = []
        for (stack, point), entry in list(self.window.items()):
            hits[point] = hits.get(point, 0) + entry[1]
            if is_sampled(stack):
                sampled.append(point)
        most = max((hits[point] for point in sampled), default=0)
        return [point for point, each in hits.items() if most / 3 < each < most * 3]

    def settle(self, window: int, loop: list[Point] | None = None) -> None:
        """Shares the gap among the lines that ran in it, if any were timed first."""
        if self.gap <= 0:
            return
        ran = [each for each in list(self.window.items()) if each[0][1].unwatched == window]
        if loop is not None:
            ran = [each for each in ran if each[0][1] in loop]
        timed = sum(entry[0] for _, entry in ran)
        if timed == 0:
            return
        scale, self.gap = self.gap / timed, 0.0
        for (stack, point), entry in ran:
            seconds, hits = entry[0] * scale, entry[1] * scale
            self.charge(stack, seconds)
            point.seconds += seconds
            point.hits += hits
            point.guessed += hits
            entry[0] += seconds
            entry[1] += hits


class LineClock:
    def __init__(self, stacks: Stacks, probes: Probes, stages: tuple[Stage, ...]) -> None:
        self.stacks, self.probes, self.stages = stacks, probes, stages
        self.threads: dict[int, ThreadClock] = {}
        self.window = self.stage = 0
        self.allowance, self.floor, self.hits = stages[0]
        #: What an event costs outside our own readings of the clock.
        self.event_cost = 0.0
        #: What events that are not points have cost since the last point.
        self.overhead = 0.0

    def at(self, point: Point, frame: FrameType, now: float) -> bool:
        """A thread has reached `point`. Returns whether to hear of it again in this window."""
        thread = self.threads.get(get_ident())
        if thread is None:
            thread = self.threads[get_ident()] = ThreadClock(now, NO_STACK)
        elapsed, thread.last = now - thread.last, inf
        try:
            self._end_line(thread, max(elapsed, 0.0), point)
            pending = point.code.pending
            if pending is not None:
                self.probes.look_after(pending, frame)
            self.allowance -= 1
            if self.allowance <= 0 and self.stage + 1 < len(self.stages):
                self.stage += 1
                self.allowance, self.floor, self.hits = self.stages[self.stage]
            if point.window != self.window:
                point.window, point.window_hits = self.window, 0
            point.window_hits += 1
            if point.duration < self.floor and point.window_hits > self.hits:
                return self._let_go(thread, point)
            if thread.loop:
                thread.settle(self.window, thread.loop)
                thread.loop = []
            self._begin_line(thread, point, frame)
            if point.duration < self.floor:
                self._skip_if_unheard(thread, point)
            if point.due <= now:
                self.probes.look(point, frame, now)
            return True
        finally:
            thread.last = perf_counter()

    def _end_line(self, thread: ThreadClock, elapsed: float, following: Point) -> None:
        point, stack = thread.point, thread.stack
        seconds = max(elapsed - self.event_cost - self.overhead, QUICKEST_LINE)
        self.overhead = 0.0
        thread.had_event = True
        if point is None:
            if stack == GAP:
                thread.gap += seconds
            elif seconds >= WAKING:
                thread.charge(stack, seconds)
            return
        thread.timed(point, seconds)
        point.next.add(following)
        seconds += thread.running
        point.duration = seconds if point.duration == inf else (point.duration + seconds) / 2
        if following.after is None or following.after.duration < point.duration:
            following.after = point

    def _let_go(self, thread: ThreadClock, point: Point) -> bool:
        if point.unwatched != self.window:
            if not thread.loop:
                thread.settle(self.window)
            thread.loop.append(point)
            point.loop = thread.loop
            point.unwatched = self.window
            point.guessed += 1
        thread.stack, thread.point, thread.code = GAP, None, None
        return point.after is not None and point.after.duration >= self.floor

    def _skip_if_unheard(self, thread: ThreadClock, point: Point) -> None:
        """A quick line before a loop that was let go has no end to time: it gets its usual."""
        for following in tuple(point.next):
            if following.unwatched == self.window:
                thread.timed(point, point.duration)
                thread.gap -= point.duration
                thread.stack, thread.point, thread.code = GAP, None, None
                thread.loop = following.loop
                return

    def _begin_line(self, thread: ThreadClock, point: Point, frame: FrameType) -> None:
        code = point.code
        if code is not thread.code or id(frame) != thread.frame:
            thread.code, thread.frame = code, id(frame)
            began = perf_counter()
            thread.callers = self.stacks.of(frame.f_back)
            self.allowance -= (perf_counter() - began) // DEEP_STACK
        if point.line:
            thread.stack = self.stacks.child(thread.callers, code.function, point.line)
        else:
            thread.stack, thread.code = self.stacks.owner(thread.callers), None
        thread.point, thread.running = point, 0.0
        point.hits += 1

    def exclude(self, seconds: float) -> None:
        """Takes the recorder's own work out of the running line."""
        thread = self.threads.get(get_ident())
        if thread is not None:
            thread.last += seconds + self.event_cost

    def sample(self, ident: int, stack: int, now: float, is_late: bool) -> ThreadClock:
        """At a tick: brings a thread's charges up to now."""
        own = self.stacks.owner(stack)
        thread = self.threads.get(ident)
        if thread is None:
            thread = self.threads[ident] = ThreadClock(now, own)
        elapsed = now - thread.last
        if elapsed < 0:
            return thread
        thread.last = now
        thread.tails[own] = stack
        if thread.stack != GAP:
            thread.charge(thread.stack, elapsed)
            thread.running += elapsed
            if thread.point is not None:
                thread.point.seconds += elapsed
            if not thread.had_event and thread.stack != own:
                thread.stack, thread.point, thread.code = own, None, None
        elif is_late and elapsed > LATE:
            thread.charge(own, elapsed)
        else:
            thread.gap += elapsed
        thread.had_event = False
        # With no later stages a window may hold one loop of several, so samples weigh the loops.
        # After the sampler's own delay, one sample is too little to go by.
        is_sampled = self._is_at(own) if elapsed <= 2 * LATE else lambda _: True
        thread.settle(self.window, thread.peers(is_sampled) if len(self.stages) == 2 else None)
        thread.charge(own, max(thread.gap, 0.0))
        thread.gap = 0.0
        return thread

    def _is_at(self, sampled: int) -> Callable[[int], bool]:
        """By the line alone, since a recursion seldom has the same callers twice."""
        if sampled == NO_STACK:
            return lambda _: False
        rows = self.stacks.stacks
        _, function, line = rows[sampled]
        # Threads often change as a function is entered, which stands for any line of it.
        end = 2 if line == self.stacks.functions[function].line else 3
        return lambda stack: stack > NO_STACK and rows[stack][1:end] == rows[sampled][1:end]

    def open_window(self, samples: dict[int, int], events: float) -> None:
        self.window += 1
        self.stage, self.floor, self.allowance = 0, 0.0, events
        for ident, thread in list(self.threads.items()):
            thread.window, thread.loop = {}, []
            if thread.stack == GAP:
                thread.stack = self.stacks.owner(samples.get(ident, NO_STACK))
