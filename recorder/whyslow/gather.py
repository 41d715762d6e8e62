"""Joins the snapshots of a program's processes into one recording, as record.ts does in Node."""

from __future__ import annotations

import gzip
import itertools
import json
import os
import platform
import tempfile
from pathlib import Path

from . import usage
from .values import Json

VERSION = 1
MAX_BYTES = 20_000_000
#: The folder or the .pyz that holds sitecustomize.
HOME = str(Path(__file__).resolve().parent.parent)


def snapshot_folder() -> tempfile.TemporaryDirectory[str]:
    """A job's other nodes share the working directory, and not /tmp."""
    is_spread = os.environ.get("SLURM_JOB_NUM_NODES", "1") != "1"
    return tempfile.TemporaryDirectory(prefix=".whyslow-", dir=os.getcwd() if is_spread else None)


def settings(folder: str) -> dict[str, str]:
    """The environment in which any Python records itself."""
    path = os.pathsep.join(filter(None, (HOME, os.environ.get("PYTHONPATH"))))
    return {"PYTHONPATH": path, "WHYSLOW_RECORDING": folder, "WHYSLOW_ROOT": os.getcwd()}


def read_all(folder: str, pattern: str) -> list[Json]:
    return [json.loads(path.read_bytes()) for path in sorted(Path(folder).glob(pattern))]


def gather(folder: str, run: Json) -> bytes:
    processes = sorted(read_all(folder, "*.process"), key=lambda process: -process["cpu"])
    sources, kept = read_all(folder, "*.source"), len(processes)
    run = {**run, "cores": usage.allowed_cores(), "system": platform.system()}
    while True:
        recording = {
            "whyslowRecording": VERSION,
            "run": {**run, "dropped": len(processes) - kept},
            "sources": sources,
            "processes": processes[:kept],
        }
        packed = gzip.compress(json.dumps(recording, separators=(",", ":")).encode(), 6)
        if len(packed) <= MAX_BYTES or kept <= 1:
            return packed
        kept = kept * 2 // 3


def save(recording: bytes, out: str | None, stem: str) -> str:
    """With no name given, it takes one that is free."""
    if out is not None:
        Path(out).write_bytes(recording)
        return out
    for number in itertools.count(1):
        name = f"{stem}{'' if number == 1 else f'-{number}'}.whyslow"
        try:
            with open(name, "xb") as file:
                file.write(recording)
            break
        except FileExistsError:
            continue
    return name


def advice(name: str) -> str:
    return f"whyslow: wrote {name}. Drop it on the page, or give it to: whyslow run"
