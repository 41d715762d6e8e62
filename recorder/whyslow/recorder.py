"""Starts and ends the recording of this process, and follows it through forks and every way out."""

from __future__ import annotations

import atexit
import os
import sys
from _thread import get_ident
from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

from .process import ProcessRecorder
from .stacks import OWN

_current: ProcessRecorder | None = None
_folder = ""
_handlers: dict[str, Callable[[tuple[Any, ...]], None]] = {}
_has_hooks = False


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    # Even `id()` comes here, so the usual way out is the first line.
    if event not in _handlers:
        return
    recorder = _current
    if recorder is None or get_ident() == recorder.sampler.ident:
        return
    try:
        _handlers[event](arguments)
    except BaseException as error:
        if not recorder.guard.absorbs(error):
            raise


def _executed(arguments: tuple[Any, ...]) -> None:
    if _current is None:
        return
    _current.libraries.follow_imported()
    if _current.stacks.file(arguments[0].co_filename)[1] == OWN:
        _current.events.watch(arguments[0])


def record_process(folder: str) -> ProcessRecorder:
    """Records until `finish` or the process's end, into a snapshot in `folder`."""
    global _current, _folder
    recorder = ProcessRecorder(folder)
    _add_hooks()
    _handlers.update(recorder.effects.handlers)
    # joblib's workers build the user's functions from pickles.
    _handlers.update({"exec": _executed, "function.__new__": _executed})
    _handlers["os.exec"] = lambda _: finish()
    _current, _folder = recorder, folder
    recorder.start()
    return recorder


def is_recording() -> bool:
    return _current is not None


def finish() -> None:
    global _current
    recorder, _current = _current, None
    _handlers.clear()
    if recorder is not None and recorder.pid == os.getpid():
        try:
            recorder.finish()
        except Exception as error:
            recorder.guard.absorbs(error)


def _before_fork() -> None:
    if _current is not None:
        _current.sampler.stop()


def _in_parent() -> None:
    if _current is not None:
        _current.sampler.start()


def _in_child() -> None:
    if _current is not None:
        inherited = _current
        inherited.events.stop()
        try:
            record_process(_folder)
        except Exception as error:
            inherited.guard.absorbs(error)


def _add_hooks() -> None:
    """None of these can be taken away again."""
    global _has_hooks
    if _has_hooks:
        return
    _has_hooks = True
    sys.addaudithook(_audit)
    atexit.register(finish)
    if sys.platform != "win32":
        os.register_at_fork(
            before=_before_fork, after_in_parent=_in_parent, after_in_child=_in_child
        )
    exit_now = os._exit

    # Forked workers leave this way, past `atexit`.
    @wraps(exit_now)
    def finish_and_exit(status: int) -> NoReturn:
        try:
            finish()
        finally:
            exit_now(status)

    os._exit = finish_and_exit
