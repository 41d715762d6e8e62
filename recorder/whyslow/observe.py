"""Wraps a library's function. This file's frames are left out of stacks and tracebacks."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from time import perf_counter
from typing import Any

from .guard import Guard

#: Gets the arguments, the keywords, the result and the seconds of a call that has returned.
Observer = Callable[[tuple[Any, ...], dict[str, Any], Any, float], None]

_observers: dict[tuple[object, str], tuple[Observer, Guard]] = {}
_wrapped: set[tuple[object, str]] = set()


def observe(owner: object, name: str, observer: Observer, guard: Guard) -> None:
    """Replaces any earlier observer, as that of the process that this one was forked from."""
    key = owner, name
    _observers[key] = observer, guard
    if key in _wrapped:
        return
    _wrapped.add(key)
    original = getattr(owner, name)

    @wraps(original)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        began = perf_counter()
        try:
            result = original(*arguments, **keywords)
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        current = _observers.get(key)
        if current is not None:
            try:
                current[0](arguments, keywords, result, perf_counter() - began)
            except BaseException as error:
                if not current[1].absorbs(error):
                    raise
        return result

    setattr(owner, name, wrapper)


def stop_observing() -> None:
    _observers.clear()
