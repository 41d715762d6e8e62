"""What runs inside the user's program while `whyslow fix` tries an edit of it."""

from __future__ import annotations


def start() -> None:
    """Called as each Python process of a trial starts."""
    from . import guard, imports, seeds

    imports.install()
    seeds.install()
    guard.install()
