"""Records where a Python program spends its time, and what its hot lines handle."""

from __future__ import annotations

from contextlib import AbstractContextManager


def record(out: str | None = None) -> AbstractContextManager[None]:
    """Records a `with` block, as in a notebook's cell, to a file that the page opens."""
    from .block import recorded_block

    return recorded_block(out)
