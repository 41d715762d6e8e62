"""Evidence that only a library has. Each is followed once the program has imported it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import Any

from ..effects import Effects
from ..guard import Guard
from ..stacks import Stacks
from ..values import Json
from .compiling import Compiling
from .hdf5 import Hdf5
from .pickles import Pickles
from .thread_pools import ThreadPools

PACKAGES = ("numpy", "scipy", "pandas", "numba", "torch", "h5py", "threadpoolctl")


class Libraries:
    def __init__(self, stacks: Stacks, guard: Guard, effects: Effects) -> None:
        self._pickles = Pickles(stacks, guard)
        self._compiling = Compiling(stacks, guard)
        self._hdf5 = Hdf5(stacks, guard, effects)
        self._pools = ThreadPools()
        self._waiting: dict[str, Callable[[Any], None]] = {
            "multiprocessing.connection": self._pickles.follow,
            "numba.core.dispatcher": self._compiling.follow,
            "numba.np.ufunc.ufuncbuilder": self._compiling.follow_ufuncs,
            "h5py": self._hdf5.follow,
        }
        self._installed: list[str] | None = None

    def follow_imported(self) -> None:
        for name in [name for name in self._waiting if name in sys.modules]:
            module = sys.modules[name]
            if not getattr(module.__spec__, "_initializing", False):
                follow = self._waiting.pop(name, None)
                if follow is not None:
                    follow(module)

    def _packages(self) -> dict[str, str | None]:
        if self._installed is None:
            self._installed = [name for name in PACKAGES if PathFinder.find_spec(name)]
        versions = {name: vars(sys.modules.get(name, sys)).get("__version__") for name in PACKAGES}
        return {
            name: version and str(version)
            for name, version in versions.items()
            if version or name in self._installed
        }

    def as_json(self) -> Json:
        return {
            "sent": self._pickles.as_json(),
            "compiled": self._compiling.as_json(),
            **self._hdf5.as_json(),
            "threadPools": self._pools.as_json(),
            "packages": self._packages(),
        }
