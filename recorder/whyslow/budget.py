"""Bounds what gathering evidence may cost the program."""

from __future__ import annotations

from time import perf_counter

#: About how fast a digest reads.
BYTES_A_SECOND = 1e9


class Budget:
    """A fixed allowance of seconds, and a share of the time since the start."""

    def __init__(self, seconds: float, share: float) -> None:
        self._share = share
        self._origin = perf_counter() - seconds / share

    def left(self, now: float) -> float:
        # Hours of saving must not be spent in one stall.
        self._origin = max(self._origin, now - 10)
        return (now - self._origin) * self._share

    def spend(self, seconds: float) -> None:
        self._origin += seconds / self._share
