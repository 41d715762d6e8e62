"""What whyslow asks of this run, and what the run tells it. See src/domains/python/fix/trial.ts."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import TypedDict


class Cut(TypedDict):
    """End the run once `function` has returned `calls` times, or has worked for `seconds`."""

    function: str
    calls: int | None
    seconds: float


class Plan(TypedDict):
    # whyslow's private folder, and in it: this run's notes, the mirror, and files set aside.
    scratch: str
    folder: str
    mirror: str
    aside: str
    # The real paths of the user's source files, each of which has a copy in the mirror.
    sources: list[str]
    # Whether to keep what the watched functions return.
    captures: bool
    cut: Cut | None


with open(os.environ["WHYSLOW_TRIAL"], encoding="utf-8") as file:
    PLAN: Plan = json.load(file)


def append(name: str, data: bytes) -> None:
    """Unbuffered, since a process may end without warning."""
    with open(os.path.join(PLAN["folder"], name), "ab") as file:
        file.write(data)


def note(**facts: object) -> None:
    append("notes", json.dumps(facts).encode() + b"\n")


def note_peak() -> None:
    """whyslow only polls the memory, and can miss most of a short run."""
    with suppress(OSError), open("/proc/self/status") as status:
        for line in status:
            if line.startswith("VmHWM:"):
                note(peakBytes=int(line.split()[1]) * 1024)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + os.sep)
