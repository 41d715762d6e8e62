"""`with whyslow.record():`, for a notebook's cell or a part of a script."""

from __future__ import annotations

import gc
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType

from . import gather, recorder, usage
from .stacks import OWN, Stacks


def _own_code() -> list[CodeType]:
    """What earlier cells defined, before anybody listened."""
    codes = [each.__code__ for each in gc.get_objects() if type(each) is FunctionType]
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        codes.append(frame.f_code)
        frame = frame.f_back
    stacks = Stacks(os.getcwd())
    return [code for code in codes if stacks.file(code.co_filename)[1] == OWN]


@contextmanager
def _environment(settings: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            os.environ.pop(name, None)
        os.environ.update(before)


@contextmanager
def recorded_block(out: str | None) -> Iterator[None]:
    if recorder.is_recording():
        yield
        return
    with gather.snapshot_folder() as folder, _environment(gather.settings(folder)):
        codes = _own_code()
        start, began = time.time(), time.perf_counter()
        events = recorder.record_process(folder).events
        for code in codes:
            events.watch(code)
        status = 1
        try:
            yield
            status = 0
        finally:
            recorder.finish()
            run = {"program": "python", "start": start, "wall": time.perf_counter() - began}
            run.update(cpu=None, peakBytes=usage.peak_bytes(), exitCode=status, limited=False)
            name = gather.save(gather.gather(folder, run), out, "block")
            print(gather.advice(name), file=sys.stderr)
