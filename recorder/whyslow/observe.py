"""Wraps a library's function. This file's frames are left out of stacks and tracebacks."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from time import perf_counter
from typing import Any

from .guard import Guard

Function = Callable[..., Any]
#: Gets the arguments, the keywords, the result and the seconds of a call that has returned.
Observer = Callable[[tuple[Any, ...], dict[str, Any], Any, float], None]
#: Gets a call's arguments, how many calls it stands for, and its seconds. Says how many to pass.
Sampler = Callable[[tuple[Any, ...], int, float], int]

_listeners: dict[object, tuple[Function, Guard]] = {}
_wrapped: set[object] = set()
_stride_cutters: list[Callable[[], None]] = []


def _tell(key: object, *news: object) -> Any:
    current = _listeners.get(key)
    try:
        return current and current[0](*news)
    except BaseException as error:
        if current is None or not current[1].absorbs(error):
            raise
        return None


def _hide_frame(error: BaseException) -> None:
    error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next


def _before(original: Function, key: object) -> Function:
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        _tell(key, arguments)
        try:
            return original(*arguments, **keywords)
        except BaseException as error:
            _hide_frame(error)
            raise

    return wrapper


def _after(original: Function, key: object) -> Function:
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        began = perf_counter()
        try:
            result = original(*arguments, **keywords)
        except BaseException as error:
            _hide_frame(error)
            raise
        _tell(key, arguments, keywords, result, perf_counter() - began)
        return result

    return wrapper


def _after_some(original: Function, key: object) -> Function:
    passed = left = 0

    def cut_stride() -> None:
        nonlocal passed, left
        passed, left = passed - left, 0

    _stride_cutters.append(cut_stride)

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        nonlocal passed, left
        try:
            if left > 0:
                left -= 1
                return original(*arguments, **keywords)
            began = perf_counter()
            result = original(*arguments, **keywords)
        except BaseException as error:
            _hide_frame(error)
            raise
        passed = left = _tell(key, arguments, passed + 1, perf_counter() - began) or 0
        return result

    return wrapper


def _wrap(
    owner: object,
    name: str,
    make: Callable[[Function, object], Function],
    listener: tuple[Function, Guard],
) -> None:
    """Replaces any earlier listener, as that of the process that this one was forked from."""
    key = owner, name, make
    _listeners[key] = listener
    if key not in _wrapped:
        _wrapped.add(key)
        original = getattr(owner, name)
        setattr(owner, name, wraps(original)(make(original, key)))


def announce(
    owner: object, name: str, listener: Callable[[tuple[Any, ...]], None], guard: Guard
) -> None:
    """Gives each call's arguments before it is made."""
    _wrap(owner, name, _before, (listener, guard))


def observe(owner: object, name: str, observer: Observer, guard: Guard) -> None:
    _wrap(owner, name, _after, (observer, guard))


def observe_some(owner: object, name: str, sampler: Sampler, guard: Guard) -> None:
    """For calls so quick that looking at each would slow the program."""
    _wrap(owner, name, _after_some, (sampler, guard))


def observe_next_calls() -> None:
    """A long stride that was chosen for quick calls would pass over the slow ones after them."""
    for cut_stride in _stride_cutters:
        cut_stride()


def stop_observing() -> None:
    _listeners.clear()
