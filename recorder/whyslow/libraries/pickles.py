"""Bytes sent to other processes. multiprocessing, its executors and joblib share one class."""

from __future__ import annotations

import sys
from _thread import get_ident
from typing import Any

from ..guard import Guard
from ..observe import observe
from ..stacks import Stacks
from ..values import Json


class Pickles:
    def __init__(self, stacks: Stacks, guard: Guard) -> None:
        self._stacks, self._guard = stacks, guard
        self._main = get_ident()
        self._sent: dict[tuple[str, int], Json] = {}

    def follow(self, connection: Any) -> None:
        observe(connection.Connection, "_send_bytes", self._count, self._guard)

    def _count(self, arguments: tuple[Any, ...], *_: object) -> None:
        size = len(arguments[1])
        # An executor wakes its own thread with an empty message.
        if size == 0:
            return
        file, line = self._stacks.place(sys._getframe())
        if not file:
            # A pool sends from a thread of its own, while the user's line waits for it.
            file, line = self._stacks.place(sys._current_frames().get(self._main))
        sent = self._sent.setdefault(
            (file, line), {"file": file, "line": line, "messages": 0, "bytes": 0, "largest": 0}
        )
        sent["messages"] += 1
        sent["bytes"] += size
        sent["largest"] = max(sent["largest"], size)

    def as_json(self) -> list[Json]:
        return list(self._sent.values())
