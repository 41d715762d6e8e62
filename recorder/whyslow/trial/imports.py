"""Loads the user's modules from the mirror, and adjusts libraries as they are imported."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import ModuleType
from typing import Any

from .plan import PLAN

_adjustments: dict[str, list[Callable[[Any], object]]] = {}
_SOURCES = frozenset(PLAN["sources"])
_SOURCE_NAMES = frozenset(map(os.path.basename, _SOURCES))


def after_import(name: str, adjust: Callable[[Any], object]) -> None:
    if name in sys.modules:
        adjust(sys.modules[name])
    else:
        _adjustments.setdefault(name, []).append(adjust)


class _Adjusting:
    """Stands in for a loader until its module runs."""

    def __init__(self, spec: ModuleSpec) -> None:
        self.spec = spec
        self.loader: Any = spec.loader

    def __getattr__(self, name: str) -> object:
        return getattr(self.loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self.spec.loader = module.__loader__ = self.loader
        self.loader.exec_module(module)
        for adjust in _adjustments.pop(self.spec.name, []):
            # The user's own random.py is not the one that we know.
            with suppress(AttributeError):
                adjust(module)


def _in_mirror(spec: ModuleSpec) -> ModuleSpec | None:
    """An editable install leads to the real folder, where the edit is not."""
    if not spec.origin or os.path.basename(spec.origin) not in _SOURCE_NAMES:
        return spec
    real = os.path.realpath(spec.origin)
    return spec_from_file_location(spec.name, PLAN["mirror"] + real) if real in _SOURCES else spec


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is None:
                continue
            if name in _adjustments and spec.loader:
                spec.loader = _Adjusting(spec)  # type: ignore[assignment]
            return _in_mirror(spec)
        return None


def install() -> None:
    sys.meta_path.insert(0, _Finder())
