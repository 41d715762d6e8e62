"""The recording of one process: samples its threads, and saves a snapshot now and then."""

from __future__ import annotations

import os
import sys
import time
from _thread import get_ident
from collections.abc import Callable
from math import inf
from operator import attrgetter
from time import perf_counter
from types import CodeType, FrameType

from . import snapshot, usage
from .effects import Effects
from .events import Events
from .guard import Guard
from .libraries import Libraries
from .line_clock import LATE
from .observe import observe_next_calls, stop_observing
from .sampler import Sampler
from .stacks import NO_STACK, Stacks
from .timeline import Timeline
from .values import Json

if sys.version_info >= (3, 12):
    from .monitoring import Monitoring as LineEvents
else:
    from .tracing import Tracing as LineEvents

TICK = 0.01
LONGEST_TICK = 0.03
#: Pauses are this many times the cost of the work before them.
PAUSE_PER_COST = 50
LONGEST_UNSAVED = 1.0
_GOLDEN = 0.6180339887

Place = tuple[CodeType, int]
_place_of = attrgetter("f_code", "f_lasti")


def _usual_pause(elapsed: float) -> float:
    """A short run needs its samples close together, and a longer one gains more by their cost."""
    return max(TICK, min(elapsed / 30, 2 * TICK), min(elapsed / 1000, LONGEST_TICK))


def _is_worker() -> bool:
    return getattr(sys.modules.get("multiprocessing.process"), "_parent_process", None) is not None


class ProcessRecorder:
    def __init__(self, folder: str) -> None:
        self.pid, self._parent = os.getpid(), os.getppid()
        self._folder = folder
        self._start, self._began = time.time(), perf_counter()
        #: When the launcher will end the program.
        self._deadline = float(os.environ.get("WHYSLOW_DEADLINE", inf)) - self._start
        self.stacks = Stacks(os.environ.get("WHYSLOW_ROOT", "."))
        self.guard = Guard(self.stacks)
        self.effects = Effects(self.stacks)
        self.libraries = Libraries(self.stacks, self.guard, self.effects)
        self.events: Events = LineEvents(self.stacks, self.guard, self.libraries.follow_imported)
        self.sampler = Sampler(self._tick)
        self._timeline = Timeline()
        self._queueing = usage.Queueing()
        self._spots: snapshot.Spots = {}
        self._names = {get_ident(): "main"}
        self._saved_sources: set[str] = set()
        self._thread_cpu: dict[int, float] = {}
        self._ticks = self._working = 0
        self._due = inf
        self._caught: dict[int, Place] = {}
        self._sampled = self._measured = self._next_measure = 0.0
        self._next_save = self._save_cost = 0.0
        self._first_cpu = self._cpu = time.process_time()

    def start(self) -> None:
        self.events.start()
        self.libraries.follow_imported()
        self.sampler.start()

    def finish(self) -> None:
        self.events.stop()
        stop_observing()
        if self.sampler.stop():
            self._due = inf
            self._guarded(self._sample)
            self._guarded(self._measure)
            self._save(finished=True)

    def _elapsed(self) -> float:
        return perf_counter() - self._began

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:
            self.guard.absorbs(error)

    def _tick(self) -> float | None:
        # First of all: a thread that a long operator has just let go takes the GIL back at once.
        frames = sys._current_frames()
        self._caught = dict(zip(frames, map(_place_of, frames.values())))
        del frames
        before = time.thread_time()
        # A tick lets go of the GIL at each read and write, and must not queue for it each time.
        self.sampler.switch_quickly(True)
        self._guarded(self._sample)
        cost = time.thread_time() - before
        self._guarded(self.libraries.follow_imported)
        observe_next_calls()
        if self._sampled >= self._next_measure:
            self._guarded(self._measure)
        if self._sampled >= self._next_save:
            # With no folder, this process has outlived the program.
            if not os.path.isdir(self._folder):
                self.events.stop()
                return None
            self._guarded(lambda: self._save(finished=False))
        if self.guard.is_broken:
            self.events.stop()
            self._guarded(lambda: self._save(finished=False))
            return None
        self._ticks += 1
        pause = max(_usual_pause(self._sampled), PAUSE_PER_COST / 2 * cost)
        # An uneven beat cannot fall in step with the program's.
        pause *= 0.5 + self._ticks * _GOLDEN % 1
        self.sampler.switch_quickly(self._working < 2)
        self._due = perf_counter() + pause
        return pause

    def _stack_of(self, frame: FrameType, caught: Place | None) -> int:
        own = self.stacks.own_frame(frame)
        if own is not None:
            code, offset = own.f_code, own.f_lasti
            self.events.found(code)
            # Before Python 3.11, a frame that has yet to start is at -1.
            if offset >= 0 and (frame is own or not self.stacks.is_recorder(frame)):
                spots = self._spots.setdefault(id(code), {})
                spots[offset] = spots.get(offset, 0) + 1
        stack = self.stacks.of(frame)
        known = self.events.code_of(frame.f_code) if caught and frame is own else None
        point = known.point_at(caught[1]) if known and caught and caught[0] is known.code else None
        if known and point and point.line:
            return self.stacks.child(self.stacks.stacks[stack][0], known.function, point.line)
        return stack

    def _is_idle(self, ident: int, stack: int) -> bool:
        """A library's helper thread may wait in C, where its stack does not show it."""
        if self._names.get(ident) == "main" or self.stacks.owner(stack) != NO_STACK:
            return False
        before, cpu = self._thread_cpu.get(ident, 0.0), usage.thread_seconds(ident)
        self._thread_cpu[ident] = cpu or 0.0
        return cpu is not None and cpu - before < TICK / 20

    def _sample(self) -> None:
        now, clock = perf_counter(), self.events.clock
        is_late = now - self._due > LATE
        samples = {
            ident: self._stack_of(frame, self._caught.get(ident) if is_late else None)
            for ident, frame in sys._current_frames().items()
            if ident != self.sampler.ident
        }
        idle = {ident for ident, stack in samples.items() if self._is_idle(ident, stack)}
        threads = {ident: clock.sample(ident, at, now, is_late) for ident, at in samples.items()}
        for ident in set(clock.threads) - set(samples):
            threads[ident] = clock.threads.pop(ident)
            threads[ident].settle(clock.window)
        self.events.tick(samples)
        awake = samples.keys() - idle
        self._working = sum(not self.stacks.is_waiting(samples[each]) for each in awake)

        begin, self._sampled = self._sampled, now - self._began
        for ident, thread in threads.items():
            charges, thread.charges = thread.charges, {}
            whole: dict[int, float] = {}
            if ident in idle:
                charges.pop(NO_STACK, None)
            for stack, seconds in list(charges.items()):
                stack = thread.tails.get(stack, stack)
                if stack > NO_STACK and seconds > 0:
                    whole[stack] = whole.get(stack, 0.0) + seconds
            name = self._names.setdefault(ident, f"thread {len(self._names)}")
            self._timeline.add_time(name, begin, self._sampled, whole)

    def _measure(self) -> None:
        before, now, cpu = time.thread_time(), self._elapsed(), time.process_time()
        used = cpu - self._cpu
        ready = used + self._queueing.seconds_since_last(self.sampler.native_id)
        self._timeline.add_usage(self._measured, now, used, ready, usage.resident_bytes())
        self._measured, self._cpu = now, cpu
        cost = time.thread_time() - before
        self._next_measure = now + max(self._timeline.step, 4 * PAUSE_PER_COST * cost)

    def _save(self, finished: bool) -> None:
        before = time.thread_time()
        for file, name in list(self.stacks.own_files.items()):
            if file not in self._saved_sources:
                self._saved_sources.add(file)
                snapshot.write_source(self._folder, file, name)
        record = self._as_json(finished)
        name = f"{record['host']}-{self.pid}-{self._start:.3f}.process"
        snapshot.write_json(os.path.join(self._folder, name), record)
        now, latest = self._elapsed(), time.thread_time() - before
        # One dear save, as when a library is first found, must not put off the next.
        cost, self._save_cost = min(latest, self._save_cost), latest
        # A pool ends its workers with SIGTERM, and a handler of ours would change the program.
        unsaved = min(now / (20 if _is_worker() else 4), LONGEST_UNSAVED)
        self._next_save = now + max(unsaved, 0.04, PAUSE_PER_COST * cost)
        if now < self._deadline:
            self._next_save = min(self._next_save, self._deadline)

    def _as_json(self, finished: bool) -> Json:
        rank, codes = usage.rank(), list(self.events.codes.values())
        # A fault in the evidence must not cost the times.
        lines: list[Json] = []
        self._guarded(lambda: lines.extend(snapshot.lines_json(codes, self._spots)))
        return {
            "pid": self.pid,
            "parent": self._parent,
            "host": os.uname().nodename if sys.platform != "win32" else "",
            **({} if rank is None else {"rank": rank}),
            "python": ".".join(map(str, sys.version_info[:3])),
            "executable": sys.executable or "",
            "start": self._start,
            "seconds": self._sampled,
            "cpu": time.process_time() - self._first_cpu,
            "peakBytes": max(self._timeline.bytes, default=0),
            "cores": usage.allowed_cores(),
            "finished": finished,
            **({"fault": self.guard.reason} if self.guard.is_broken else {}),
            **snapshot.stacks_json(self.stacks, self._timeline),
            "lines": lines,
            "calls": self.events.calls.as_json(),
            **self.effects.as_json(),
            **self.libraries.as_json(),
        }
