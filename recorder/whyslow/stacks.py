"""Numbers functions and call stacks, and tells the user's code from that of libraries."""

from __future__ import annotations

import os
from functools import lru_cache
from types import CodeType, FrameType
from typing import NamedTuple

NO_STACK = -1
MAX_DEPTH = 96
MAX_STACKS = 30_000
MAX_CODES = 20_000

OWN, LIBRARY, HIDDEN, RECORDER, BASE = range(5)

_RECORDER = os.path.dirname(__file__) + os.sep
_START = os.path.join(os.path.dirname(os.path.dirname(__file__)), "sitecustomize.py")
_STANDARD = os.path.dirname(os.path.realpath(os.__file__)) + os.sep
_WAITS = ("threading.py", "queue.py", "selectors.py", "connection.py")


@lru_cache(maxsize=4096)
def _is_installed(folder: str) -> bool:
    """Asked once a folder, since the sampler loses the GIL at each look at the disk."""
    path = os.path.join(os.path.realpath(folder), "")
    return "site-packages" in path or "dist-packages" in path or path.startswith(_STANDARD)


class Function(NamedTuple):
    number: int
    name: str
    file: str
    line: int
    role: int


class Stacks:
    def __init__(self, root: str) -> None:
        self.root = os.path.realpath(root)
        self.functions: list[Function] = []
        self.stacks: list[tuple[int, int, int]] = []
        #: The user's files, from their relative paths to the names that their code has.
        self.own_files: dict[str, str] = {}
        self._files: dict[str, tuple[str, int]] = {}
        self._named: dict[tuple[str, str, int], Function] = {}
        self._codes: dict[int, tuple[CodeType, Function]] = {}
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._owners: dict[int, int] = {NO_STACK: NO_STACK}

    def file(self, name: str) -> tuple[str, int]:
        """The path to show for a code's file name, and its role."""
        known = self._files.get(name)
        if known is None:
            known = self._judge(name)
            if len(self._files) < MAX_CODES:
                self._files[name] = known
        return known

    def _judge(self, name: str) -> tuple[str, int]:
        if name.startswith(_RECORDER) or name == _START:
            is_hidden = name.endswith("observe.py") or "trial" in name[len(_RECORDER) :]
            return name, HIDDEN if is_hidden else RECORDER
        if name.startswith("<frozen importlib") or name.endswith(("runpy.py", "runpy>")):
            return name, HIDDEN
        if name.startswith("<ipython-input") or "ipykernel_" in os.path.dirname(name):
            shown = f"cell-{os.path.basename(name).strip('<>')}"
        else:
            if _is_installed(os.path.dirname(name)):
                return name, LIBRARY
            path = os.path.realpath(name)
            if _is_installed(os.path.dirname(path)) or not os.path.isfile(path):
                return name, LIBRARY
            shown = os.path.relpath(path, self.root).replace(os.sep, "/")
        self.own_files[shown] = name
        return shown, OWN

    def function(self, code: CodeType) -> Function:
        # A code object's hash is worked out from all its bytes each time.
        key = id(code)
        known = self._codes.get(key)
        if known is not None:
            return known[1]
        file, role = self.file(code.co_filename)
        if code.co_name == "_bootstrap" and file.endswith(f"multiprocessing{os.sep}process.py"):
            role = BASE
        name = getattr(code, "co_qualname", code.co_name).replace("<locals>.", "")
        function = self._function(name, file, code.co_firstlineno, role)
        if len(self._codes) >= MAX_CODES:
            self._codes = {}
        self._codes[key] = code, function
        return function

    def _function(self, name: str, file: str, line: int, role: int) -> Function:
        if role == LIBRARY and len(self.functions) >= MAX_CODES:
            name, file, line = "(other functions)", "<library>", 0
        function = self._named.get((name, file, line))
        if function is None:
            function = Function(len(self.functions), name, file, line, role)
            self.functions.append(function)
            self._named[name, file, line] = function
        return function

    def child(self, parent: int, function: Function, line: int) -> int:
        key = parent, function.number, line
        number = self._numbers.get(key)
        if number is not None:
            return number
        is_own = function.role == OWN
        if len(self.stacks) >= MAX_STACKS and parent != NO_STACK:
            # The user's line is kept at the cost of its callers.
            return self.child(NO_STACK, function, line) if is_own else parent
        number = len(self.stacks)
        self.stacks.append(key)
        self._owners[number] = number if is_own else self._owners[parent]
        self._numbers[key] = number
        return number

    def owner(self, stack: int) -> int:
        """The stack without the library calls at its end."""
        return self._owners[stack]

    def of(self, frame: FrameType | None) -> int:
        calls: list[tuple[Function, int]] = []
        while frame is not None:
            function = self.function(frame.f_code)
            role = function.role
            if role == OWN:
                calls.append((function, frame.f_lineno or function.line))
            elif role == LIBRARY:
                calls.append((function, 0))
            elif role == RECORDER:
                calls.clear()
            elif role == BASE:
                # A forked worker inherits the frames that started it.
                break
            frame = frame.f_back
        if len(calls) > MAX_DEPTH:
            del calls[MAX_DEPTH // 2 : -MAX_DEPTH // 2]
        stack = NO_STACK
        for function, line in reversed(calls):
            stack = self.child(stack, function, line)
        return stack

    def own_frame(self, frame: FrameType | None) -> FrameType | None:
        while frame is not None and self.function(frame.f_code).role != OWN:
            frame = frame.f_back
        return frame

    def place(self, frame: FrameType | None) -> tuple[str, int]:
        """The user's line on whose behalf `frame` runs."""
        frame = self.own_frame(frame)
        if frame is None:
            return "", 0
        return self.function(frame.f_code).file, frame.f_lineno or 0

    def is_recorder(self, frame: FrameType) -> bool:
        return self.function(frame.f_code).role == RECORDER

    def is_waiting(self, stack: int) -> bool:
        return stack == NO_STACK or self.functions[self.stacks[stack][1]].file.endswith(_WAITS)
