"""Line events before Python 3.12, through `sys.settrace`, in the thread that began the recording.

A trace function is on for all lines or none, so its windows are longer and rarer.
"""

from __future__ import annotations

import ctypes
import sys
from _thread import get_ident
from math import inf
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from .calls import has_plain_calls
from .events import Events, idle
from .line_clock import GAP, Stage
from .points import Code
from .stacks import OWN

WINDOW = 1200
EVENTS_A_TICK = 150
#: Tracing adds a reference to each variable and to a method's owner, which these would notice.
COUNTS_REFERENCES = frozenset(("resize", "getrefcount"))


class Reopening:
    """Only a thread can trace itself, and a pending call is the way to ask it without a signal.

    The call is `bool(self)`, so that a KeyboardInterrupt in it reaches the program.
    """

    def __init__(self, tracing: Tracing) -> None:
        self._tracing = tracing
        self._is_pending = False
        kind = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.py_object)
        self._add = kind(("Py_AddPendingCall", ctypes.pythonapi))
        self._function = ctypes.cast(ctypes.pythonapi.PyObject_IsTrue, ctypes.c_void_p)
        # The interpreter keeps only its address.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))

    def request(self) -> None:
        if not self._is_pending:
            self._is_pending = True
            self._is_pending = self._add(self._function, self) == 0 and self._is_pending

    def __bool__(self) -> bool:
        self._is_pending = False
        try:
            self._tracing.switch_on(sys._getframe().f_back)
        except BaseException as error:
            if not self._tracing.guard.absorbs(error):
                raise
        return False


class Tracing(Events):
    STAGES = (Stage(WINDOW, 0), Stage(0, inf))

    _is_running = False

    def start(self) -> None:
        self._ident = get_ident()
        self._reopening = Reopening(self)
        self._saved = 0.0
        self._is_running = True
        self.calibrate()
        self.switch_on(sys._getframe().f_back)

    def _run_idle(self) -> None:
        other = sys.gettrace()
        sys.settrace(self._trace_all)
        idle()
        sys.settrace(other)

    def _trace_all(self, *_: object) -> Any:
        return self._line

    def stop(self) -> None:
        self._is_running = False
        if sys.gettrace() == self._called:
            self._untrace()

    def _untrace(self) -> None:
        sys.settrace(None)
        # In Python 3.9 a frame that keeps its trace function reports the last line that was traced.
        frame: FrameType | None = sys._getframe()
        while frame is not None:
            if frame.f_trace == self._line:
                frame.f_trace = None
            frame = frame.f_back

    def watch(self, code: CodeType) -> None:
        # The imports before it have used up the window, and its first lines must not be missed.
        if get_ident() == self._ident and self.clock.stage > 0:
            self.clock.open_window({}, WINDOW)
            self.switch_on(sys._getframe().f_back)

    def tick(self, samples: dict[int, int]) -> None:
        clock, thread = self.clock, self.clock.threads.get(self._ident)
        if clock.stage == 0:
            if clock.allowance + EVENTS_A_TICK >= WINDOW:
                clock.open_window(samples, WINDOW)
            else:
                clock.allowance += EVENTS_A_TICK
            return
        self._saved += EVENTS_A_TICK
        own = self.stacks.owner(samples.get(self._ident, -1))
        has_moved_on = thread is None or all(stack != own for stack, _ in list(thread.window))
        if self._saved >= (2 * EVENTS_A_TICK if has_moved_on else WINDOW):
            clock.open_window(samples, self._saved)
            self._saved = 0
            self._reopening.request()

    def switch_on(self, frame: FrameType | None) -> None:
        if not self._is_running or get_ident() != self._ident or sys.gettrace() is not None:
            return
        if self._would_notice(frame):
            self._switch_off()
            return
        frame = self.stacks.own_frame(frame)
        code = self._traceable(frame) if frame else None
        point = code.point_at(frame.f_lasti) if code and frame else None
        if frame and point and point.looks is None:
            # A long operation may have begun while no line was heard.
            self.probes.look(point, frame, perf_counter())
        while frame is not None:
            if self._traceable(frame):
                frame.f_trace = self._line
            frame = frame.f_back
        sys.settrace(self._called)

    def _would_notice(self, frame: FrameType | None) -> bool:
        """Of the frames that may run before a line of the user's is next heard."""
        while frame is not None and COUNTS_REFERENCES.isdisjoint(frame.f_code.co_names):
            if self.stacks.function(frame.f_code).role == OWN:
                return False
            frame = frame.f_back
        return frame is not None

    def _traceable(self, frame: FrameType) -> Code | None:
        code = frame.f_code
        is_safe = self.stacks.function(code).role == OWN
        is_safe = is_safe and COUNTS_REFERENCES.isdisjoint(code.co_names)
        return self.code_of(code) if is_safe else None

    def _switch_off(self) -> None:
        self._untrace()
        clock = self.clock
        clock.stage, clock.floor = 1, inf
        thread = clock.threads.get(self._ident)
        if thread is None:
            return
        for _, point in list(thread.window):
            point.unwatched = clock.window
        running = thread.point
        for heard in {running, *(point for _, point in list(thread.window))}:
            if heard is not None and heard.hits > 1:
                heard.guessed += 1
        # Inside a library call that has yet to return once, the caller's line goes on.
        if running is not None and (
            (thread.stack, running) in thread.window or perf_counter() - thread.last < 1e-4
        ):
            thread.stack = GAP
        thread.point = thread.code = None

    def _called(self, frame: FrameType, _event: str, _argument: object) -> Any:
        try:
            now = perf_counter()
            is_own = self._traceable(frame) is not None
            if is_own and has_plain_calls(frame.f_code):
                self.calls.called(frame, now)
            self.clock.allowance -= 0.3
            self.clock.exclude(perf_counter() - now)
            notices = not COUNTS_REFERENCES.isdisjoint(frame.f_code.co_names)
            if self.clock.allowance <= 0 or notices or not self._is_running:
                self._switch_off()
                return None
            return self._line if is_own else None
        except BaseException as error:
            if self.guard.absorbs(error):
                return None
            raise

    def _line(self, frame: FrameType, event: str, argument: object) -> Any:
        try:
            now = perf_counter()
            code = self.code_of(frame.f_code)
            if code is None or sys.gettrace() not in (self._called, self._trace_all):
                frame.f_trace = None
                return None
            point = code.exit if event == "return" else code.points.get(frame.f_lasti)
            if event == "line" and point is code.exit:
                point = None
            if point is not None and event != "exception":
                if not point.hits:
                    self.on_new_line()
                self.clock.at(point, frame, now)
            if event == "return" and has_plain_calls(code.code):
                now = perf_counter()
                self.calls.returned(frame, argument, now)
                self.clock.exclude(perf_counter() - now)
            if event == "return":
                frame.f_trace = None
            notices = event == "return" and self._would_notice(frame.f_back)
            if self.clock.stage > 0 or notices or not self._is_running:
                self._switch_off()
        except BaseException as error:
            if not self.guard.absorbs(error):
                raise
        return frame.f_trace
