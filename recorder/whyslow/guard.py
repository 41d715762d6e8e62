"""A fault in the recorder must not reach the program, and the program's own exceptions must."""

from __future__ import annotations

import os
import sys
from types import TracebackType

from .stacks import OWN, Stacks

MAX_FAULTS = 50


class Guard:
    def __init__(self, stacks: Stacks) -> None:
        self._stacks = stacks
        self.faults = 0
        self.reason = ""

    @property
    def is_broken(self) -> bool:
        return self.faults >= MAX_FAULTS

    def absorbs(self, error: BaseException) -> bool:
        """If not, it came from a signal's handler: raise it again, now without our frames."""
        if isinstance(error, RecursionError):
            return True
        own = self._own_part(error.__traceback__)
        if own is not None or not isinstance(error, Exception):
            error.__traceback__ = own
            return False
        self.faults += 1
        self.reason = type(error).__name__
        if os.environ.get("WHYSLOW_DEBUG"):
            sys.__excepthook__(type(error), error, error.__traceback__)
        return True

    def _own_part(self, entry: TracebackType | None) -> TracebackType | None:
        while entry is not None and self._stacks.function(entry.tb_frame.f_code).role != OWN:
            entry = entry.tb_next
        return entry
