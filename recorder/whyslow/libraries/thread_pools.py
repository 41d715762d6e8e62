"""How many threads BLAS and OpenMP use."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable

from ..usage import read_text, thread_ids
from ..values import Json

_OPENBLAS = [f"{a}openblas_get_num_threads{b}" for a in ("", "scipy_") for b in ("", "64_")]
#: A part of the file's name, the library, and the functions that may tell its threads.
_LIBRARIES = (
    ("openblas", "OpenBLAS", _OPENBLAS),
    ("libmkl_rt", "MKL", ["MKL_Get_Max_Threads"]),
    ("libblis", "BLIS", ["bli_thread_get_num_threads"]),
    ("omp", "OpenMP", ["omp_get_max_threads"]),
)


class ThreadPools:
    def __init__(self) -> None:
        self._getters: dict[str, Callable[[], int]] = {}
        self._native_threads = 0
        self._most: dict[str, int] = {}

    def _find(self) -> None:
        ctypes = sys.modules["ctypes"]
        for path in {line.split()[-1] for line in read_text("/proc/self/maps").splitlines()}:
            name = os.path.basename(path)
            for part, library, symbols in _LIBRARIES:
                if name.startswith("lib") and part in name and os.path.isfile(path):
                    loaded = ctypes.CDLL(path, mode=os.RTLD_NOLOAD)
                    for symbol in filter(lambda each: hasattr(loaded, each), symbols):  # noqa: B023
                        self._getters[library] = getattr(loaded, symbol)

    def as_json(self) -> list[Json]:
        # Asking earlier could make a library read its settings before the program has made them.
        native = len(thread_ids()) - len(sys._current_frames())
        if native > self._native_threads and "CDLL" in vars(sys.modules.get("ctypes", sys)):
            self._native_threads = native
            self._find()
        for library, get in self._getters.items():
            self._most[library] = max(get(), self._most.get(library, 1))
        return [{"library": name, "threads": threads} for name, threads in self._most.items()]
