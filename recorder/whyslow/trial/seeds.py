"""Gives unseeded generators the same numbers in every trial. Seeded ones are left alone."""

from __future__ import annotations

import functools
import os
import sys
from collections import Counter
from typing import Any
from zlib import crc32

from .imports import after_import

SEED = 20_011
_GENERATORS = ("random", "numpy.random", __name__)

# Which fork of which fork this process is.
_lineage = [0]
_asked: Counter[str] = Counter()


def _next_seed() -> int:
    """Counted for each module that asks, so that an added import shifts nobody else's numbers."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(_GENERATORS):
        frame = frame.f_back
    asker = frame.f_globals.get("__name__", "")
    _asked[asker] += 1
    return crc32(repr((asker, _asked[asker], _lineage[:-1])).encode())


def _count_fork() -> None:
    _lineage[-1] += 1


def _seed_random(random: Any) -> None:
    seed = random.Random.seed

    @functools.wraps(seed)
    def seed_alike(self: object, a: object = None, version: int = 2) -> None:
        seed(self, _next_seed() if a is None else a, version)

    random.Random.seed = seed_alike
    random.seed = random._inst.seed
    random.seed(SEED)
    # The module has just arranged to take new entropy in each fork.
    os.register_at_fork(after_in_child=lambda: random.seed(repr(_lineage)))


def _seed_numpy(random: Any) -> None:
    # Every generator without a seed takes its entropy from this one function.
    if hasattr(random, "bit_generator"):
        random.bit_generator.randbits = lambda _bits: _next_seed()
    random.seed(SEED)


def _seed_numba(helpers: Any) -> None:
    for state in (helpers.rnd_get_np_state_ptr(), helpers.rnd_get_py_state_ptr()):
        helpers.rnd_seed(state, SEED)


def install() -> None:
    os.register_at_fork(before=_count_fork, after_in_child=lambda: _lineage.append(0))
    after_import("random", _seed_random)
    after_import("numpy.random", _seed_numpy)
    after_import("numba._helperlib", _seed_numba)
    after_import("torch", lambda torch: torch.manual_seed(SEED))
