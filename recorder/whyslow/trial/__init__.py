"""What runs inside the user's program while `whyslow fix` tries an edit of it."""

from __future__ import annotations

import atexit
import os
import sys


def start() -> None:
    """Called as each Python process of a trial starts. None may run without its guard."""
    try:
        from . import guard, imports, plan, seeds

        if plan.PLAN["captures"] or plan.PLAN["cut"]:
            # Now, before the user's own signal.py or pickle.py can stand in for the real one.
            from . import watch  # noqa: F401
        imports.install()
        seeds.install()
        guard.install()
        atexit.register(plan.note_peak)
    except Exception as error:
        print(f"whyslow could not prepare this run: {error!r}", file=sys.stderr, flush=True)
        os._exit(1)
