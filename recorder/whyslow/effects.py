"""The files that the program opens, and what else it does outside itself, from audit events."""

from __future__ import annotations

import os
import sys
from typing import Any

from .stacks import Stacks
from .values import Json

MAX_RECORDS = 5000
#: After this many openings, a file is checked for changes only now and then.
ALWAYS_CHECKED = 32

_SYSTEM = ("/proc/", "/sys/", "/dev/")
_LOOPBACK = ("localhost", "127.", "::1")
_WRITES = os.O_WRONLY | os.O_RDWR


def _absolute(path: object) -> str | None:
    if type(path) is not str and type(path) is not bytes:
        return None
    return os.path.abspath(os.fsdecode(path))


def _version(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


class File:
    def __init__(self, path: str, is_read: bool) -> None:
        self.version = _version(path)
        self.existed, self.read_first = self.version is not None, is_read
        self.openings = 0


class Effects:
    def __init__(self, stacks: Stacks) -> None:
        self._stacks = stacks
        self._files: dict[str, File] = {}
        self._opened: dict[tuple[str, int, str], Json] = {}
        self._removed: set[str] = set()
        self._programs: set[str] = set()
        self._network = False
        self.handlers = {
            "open": self._open,
            "os.remove": self._remove,
            "os.rename": self._rename,
            "socket.connect": self._connect,
            "socket.sendto": self._connect,
            "subprocess.Popen": lambda arguments: self._start(arguments[1]),
            "os.posix_spawn": lambda arguments: self._start(arguments[1]),
            "os.system": lambda arguments: self._start(["sh", "-c", arguments[0]]),
        }

    def _open(self, arguments: tuple[Any, ...]) -> None:
        name, _, flags = arguments
        is_written = bool(flags & _WRITES)
        kind = "appends" if flags & os.O_APPEND else "writes" if is_written else "reads"
        self.opened(name, kind, is_read=not flags & (os.O_WRONLY | os.O_TRUNC | os.O_APPEND))

    def opened(self, name: object, kind: str, is_read: bool) -> None:
        path = _absolute(name)
        if path is None or path.startswith(_SYSTEM) or "__pycache__" in path:
            return
        if kind == "reads" and (path.endswith(".py") or "-packages" in path):
            return
        file = self._files.get(path)
        if file is None:
            if len(self._files) >= MAX_RECORDS * (1 if kind == "reads" else 2):
                return
            file = self._files[path] = File(path, is_read)
        is_unchanged = file.openings > 0 and file.version is not None
        if file.openings > 0 and (
            file.openings < ALWAYS_CHECKED or not is_unchanged or file.openings % 16 == 0
        ):
            before, file.version = file.version, _version(path)
            is_unchanged = is_unchanged and before == file.version
        file.openings += 1

        source, line = self._stacks.place(sys._getframe())
        record = self._opened.setdefault(
            (source, line, path),
            {"file": source, "line": line, "path": path, "reads": 0, "writes": 0, "appends": 0}
            | {"rereads": 0, "bytes": 0, "existed": file.existed, "readFirst": file.read_first},
        )
        record[kind] += 1
        if kind != "reads":
            file.version = None
        elif file.version is not None:
            record["rereads"] += is_unchanged
            record["bytes"] = file.version[0]

    def _remove(self, arguments: tuple[Any, ...]) -> None:
        path = _absolute(arguments[0])
        # A name within an open folder, as `shutil.rmtree` gives, cannot be placed.
        is_placed = arguments[-1] in (-1, None)
        if path is None or not is_placed or path.startswith(_SYSTEM) or "__pycache__" in path:
            return
        file = self._files.get(path)
        if (file is None or file.existed) and os.path.lexists(path):
            if len(self._removed) < MAX_RECORDS:
                self._removed.add(path)

    def _rename(self, arguments: tuple[Any, ...]) -> None:
        self._remove(arguments)
        self.opened(arguments[1], "writes", is_read=False)

    def _connect(self, arguments: tuple[Any, ...]) -> None:
        address = arguments[1]
        if type(address) is tuple and type(address[0]) is str:
            self._network = self._network or not address[0].startswith(_LOOPBACK)

    def _start(self, command: Any) -> None:
        listed = command if type(command) in (list, tuple) else [command]
        words = [os.fsdecode(word) for word in listed if type(word) in (str, bytes)]
        names = words[:1]
        if words[1:2] == ["-c"] and words[0].endswith("sh"):
            script = "".join(words[2:3]).translate(str.maketrans("|&\n(", ";;;;"))
            names = [word for part in script.split(";") for word in part.split()[:1]]
        if len(self._programs) < MAX_RECORDS:
            self._programs.update(os.path.basename(name) for name in names if "=" not in name)

    def as_json(self) -> Json:
        effects = {"removed": sorted(self._removed), "programs": sorted(self._programs)}
        return {
            "opened": list(self._opened.values()),
            "effects": {**effects, "network": self._network},
        }
