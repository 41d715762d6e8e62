"""A thread that ticks. `threading` does not know of it, so the program does not either."""

from __future__ import annotations

import _thread
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

#: How soon the sampler gets the GIL. At Python's 5 ms it would wake only where the GIL is let go.
QUICK_SWITCH = 5e-6


class Sampler:
    def __init__(self, tick: Callable[[], float | None]) -> None:
        """`tick` returns the seconds until the next, or None to end."""
        self._tick = tick
        self._stopping = _thread.allocate_lock()
        self._running = _thread.allocate_lock()
        self._usual_switch = self._our_switch = sys.getswitchinterval()
        self.ident = self.native_id = 0

    def start(self) -> None:
        if self._running.acquire(False):
            self._stopping.acquire(False)
            try:
                _thread.start_new_thread(self._run, ())
            except RuntimeError:
                self._running.release()

    def _run(self) -> None:
        try:
            self.ident, self.native_id = _thread.get_ident(), _thread.get_native_id()
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
            # Linux would let each of this thread's waits run 50 µs over.
            with suppress(OSError), open(f"/proc/{self.native_id}/timerslack_ns", "w") as slack:
                slack.write("1000")
            pause: float | None = 0.002
            while pause is not None and not self._stopping.acquire(timeout=pause):
                pause = self._tick()
        finally:
            self.ident = 0
            self.switch_quickly(False)
            self._running.release()

    def stop(self) -> bool:
        """Returns whether it has ended."""
        if not self._running.locked():
            return True
        if self._stopping.locked():
            self._stopping.release()
        if not self._running.acquire(timeout=2):
            return False
        self._running.release()
        # `os.fork` warns if the system still lists a second thread.
        for _ in range(100):
            if not os.path.exists(f"/proc/self/task/{self.native_id}"):
                break
            time.sleep(1e-4)
        return True

    def switch_quickly(self, wanted: bool) -> None:
        """Unless the program has set an interval of its own."""
        if sys.getswitchinterval() == self._our_switch:
            sys.setswitchinterval(QUICK_SWITCH if wanted else self._usual_switch)
            self._our_switch = sys.getswitchinterval()
