"""Keeps a trial's writes off the user's files.

A trial runs in a mirror, where large and distant files are links to the real ones. Before a write
through such a link, the link becomes a copy. Before a write to a real path, the file is set aside
for src/domains/python/fix/tidy.sh to put back. What can be neither copied nor put back is refused.
"""

from __future__ import annotations

import errno
import functools
import os
import stat
import sys
import time
from typing import Any, NoReturn
from zlib import adler32, crc32

from .imports import after_import
from .plan import PLAN, is_within, note

LARGEST_COPY = 2 << 30
_WRITING = os.O_WRONLY | os.O_RDWR
_NOT_FILES = ("/dev/", "/proc/", "/sys/")
_SOURCES = frozenset(PLAN["mirror"] + path for path in PLAN["sources"])


def _refuse(path: str) -> NoReturn:
    note(refused=path)
    raise PermissionError(errno.EACCES, "whyslow could not undo this change", path)


def _copy(source: str, target: str) -> None:
    import shutil

    if os.path.getsize(source) > LARGEST_COPY:
        _refuse(source)
    partial = f"{target}.{os.getpid()}"
    shutil.copy2(source, partial, follow_symlinks=False)
    os.replace(partial, target)


def _entry_for(path: str) -> str:
    name = os.fsencode(path)
    return os.path.join(PLAN["aside"], f"{len(name):04}-{crc32(name):08x}{adler32(name):08x}")


def _set_aside(path: str) -> None:
    """The link `path` is made last: an entry without it is incomplete, and nothing was written."""
    entry = _entry_for(path)
    link = os.path.join(entry, "path")
    try:
        os.mkdir(entry)
    except FileExistsError:
        # Another thread or process may still be copying it.
        deadline = time.monotonic() + 60
        while not os.path.islink(link):
            if time.monotonic() > deadline or not os.path.isdir(entry):
                _refuse(path)
            time.sleep(0.005)
        return
    try:
        if os.path.isdir(path) and not os.path.islink(path):
            _refuse(path)
        if os.path.lexists(path):
            _copy(path, os.path.join(entry, "copy"))
    except OSError:
        os.rmdir(entry)
        raise
    os.symlink(path, link)


def _located(path: Any, folder_fd: int | None = None) -> str | None:
    """With the links among its folders followed, and not a link that it is itself."""
    if not isinstance(path, (str, bytes, os.PathLike)):
        return None
    name = os.fsdecode(path).rstrip(os.sep)
    if folder_fd not in (None, -1) and not os.path.isabs(name):
        if not os.path.isdir("/proc/self/fd"):
            return None
        name = f"/proc/self/fd/{folder_fd}/{name}"
    folder, last = os.path.split(name)
    return os.path.normpath(os.path.join(os.path.realpath(folder), last))


def _is_users(path: str) -> bool:
    return not (
        is_within(path, PLAN["scratch"]) or path.startswith(_NOT_FILES) or "/__pycache__" in path
    )


def before_write(path: Any, truncates: bool) -> None:
    located = _located(path)
    if located is None or not _is_users(real := os.path.realpath(located)):
        return
    if os.path.exists(real) and not (os.path.isfile(real) and os.access(real, os.W_OK)):
        return
    twin = PLAN["mirror"] + real
    came_by_link = is_within(located, PLAN["mirror"]) and os.path.islink(twin)
    if not came_by_link or _located(twin) != twin:
        _set_aside(real)
    elif truncates:
        os.unlink(twin)
    else:
        staged = os.path.join(PLAN["folder"], f"copy-{os.getpid()}")
        _copy(real, staged)
        os.replace(staged, twin)


def _is_socket(path: str) -> bool:
    """As multiprocessing makes for a manager or a fork server. It cannot be copied."""
    return os.path.lexists(path) and stat.S_ISSOCK(os.lstat(path).st_mode)


def _before_change(path: Any, folder_fd: int | None = None) -> None:
    """Of the name itself, which is made, removed or replaced."""
    located = _located(path, folder_fd)
    if located is not None and _is_users(located) and not _is_socket(located):
        _set_aside(located)


def _before_mkdir(path: Any, _mode: int, folder_fd: int | None) -> None:
    located = _located(path, folder_fd)
    if located is not None and not os.path.lexists(located):
        _before_change(located)


def _on_open(path: Any, _mode: object, flags: int) -> None:
    if flags & _WRITING:
        before_write(path, truncates=bool(flags & os.O_TRUNC))


def _on_rename(source: Any, target: Any, source_fd: int, target_fd: int) -> None:
    _before_change(source, source_fd)
    _before_change(target, target_fd)


def _on_exec(code: object) -> None:
    name = getattr(code, "co_filename", "")
    if name.startswith((PLAN["mirror"], ".")) or not name.startswith(("/", "<")):
        if (path := os.path.realpath(name)) in _SOURCES:
            note(ran=path[len(PLAN["mirror"]) :])


_HANDLERS: dict[str, Any] = {
    "open": _on_open,
    "exec": _on_exec,
    "os.mkdir": _before_mkdir,
    "os.remove": _before_change,
    "os.rmdir": _before_change,
    "os.rename": _on_rename,
    "os.link": lambda _source, target, _source_fd, target_fd: _before_change(target, target_fd),
    "os.symlink": lambda _source, target, target_fd: _before_change(target, target_fd),
    "os.truncate": lambda path, _length: before_write(path, truncates=False),
    "shutil.rmtree": _before_change,
}


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _HANDLERS:
        _HANDLERS[event](*arguments)


def _guard_h5py(h5py: Any) -> None:
    """HDF5 opens files in C, which raises no audit event."""
    opening = h5py.File.__init__

    @functools.wraps(opening)
    def guarded(self: object, name: object, mode: str = "r", *more: Any, **options: Any) -> None:
        if mode != "r" and (located := _located(name)):
            note(**{"replaced" if mode == "w" else "updated": os.path.realpath(located)})
            before_write(name, truncates=mode == "w")
        opening(self, name, mode, *more, **options)

    h5py.File.__init__ = guarded


def _guard_torch(torch: Any) -> None:
    save = torch.save

    @functools.wraps(save)
    def guarded(obj: object, f: object, *more: Any, **options: Any) -> None:
        before_write(f, truncates=True)
        save(obj, f, *more, **options)

    torch.save = guarded


def install() -> None:
    after_import("h5py", _guard_h5py)
    after_import("torch", _guard_torch)
    sys.addaudithook(_audit)
