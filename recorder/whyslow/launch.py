"""`python whyslow.pyz analysis.py`: records a program on a machine with no Node."""

from __future__ import annotations

import argparse
import os
import platform
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from . import gather, usage
from .values import Json

FORWARDED = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2")
SAVING_SECONDS = 0.15
GRACE_SECONDS = 2


def _parse(words: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        "python whyslow.pyz",
        "%(prog)s [--for SECONDS] [--out FILE] (SCRIPT ... | -m MODULE ... | -- COMMAND ...)",
        "Runs a Python program, and writes a recording for the whyslow page or `whyslow run`.",
        allow_abbrev=False,
    )
    parser.add_argument("--for", dest="seconds", type=float, help="end the program after this")
    parser.add_argument("--out", metavar="FILE", help="by default SCRIPT.whyslow")
    own = 0
    while own < len(words) and words[own].startswith(("--for", "--out", "--help", "-h")):
        own += 1 if "=" in words[own] else 2
    options, rest = parser.parse_args(words[:own]), words[own:]
    if rest in ([], ["--"]):
        parser.error("name the script to record")
    if options.seconds is not None and not options.seconds > 0:
        parser.error("--for needs a number of seconds above 0")
    if options.out is not None:
        out = Path(options.out)
        if out.exists() and (
            out.is_dir() or out.read_bytes()[:2] != b"\x1f\x8b" or out.suffix != ".whyslow"
        ):
            parser.error(f"--out would overwrite {out}, which is not a recording")
        if not os.access(out.parent, os.W_OK):
            parser.error(f"--out cannot write in {out.parent}")
    return options, rest[1:] if rest[0] == "--" else [sys.executable, *rest]


class Witness:
    """An idle process beside the program. A signal that ends it has reached the program too."""

    def __init__(self, program: subprocess.Popen[bytes]) -> None:
        self._program = program
        self._begin()
        for name in FORWARDED:
            signal.signal(getattr(signal, name), self._forward)

    def _begin(self) -> None:
        self._idle = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)

    def _forward(self, number: int, _frame: object) -> None:
        time.sleep(0.05)
        if self._idle.poll() is None:
            self._program.send_signal(number)
        else:
            self._begin()


def _end(program: subprocess.Popen[bytes], folder: str) -> None:
    here = [
        each for each in gather.read_all(folder, "*.process") if each["host"] == platform.node()
    ]
    # One that saved a moment ago is still ours; an older number may have been given out again.
    pids = [
        each["pid"]
        for each in here
        if not each["finished"] and each["start"] + each["seconds"] > time.time() - 5
    ]
    program.terminate()
    for pid in set(pids) - {program.pid}:
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)
    try:
        program.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        program.kill()


def _run(command: list[str], folder: str, seconds: float | None) -> Json:
    start, began = time.time(), time.perf_counter()
    deadline = {} if seconds is None else {"WHYSLOW_DEADLINE": str(start + seconds)}
    environment = {**os.environ, **gather.settings(folder), **deadline}
    program = subprocess.Popen(command, env=environment, close_fds=False)
    if os.name == "posix":
        Witness(program)
    is_limited = False
    try:
        program.wait(seconds and seconds + SAVING_SECONDS)
    except subprocess.TimeoutExpired:
        is_limited = True
        _end(program, folder)
    status, times = program.wait(), os.times()
    return {
        "program": os.path.basename(command[0]),
        "start": start,
        "wall": time.perf_counter() - began,
        "cpu": times.children_user + times.children_system or None,
        "peakBytes": usage.peak_bytes(of_children=True) or None,
        "exitCode": status if status >= 0 else None,
        **({} if status >= 0 else {"signal": signal.Signals(-status).name}),
        "limited": is_limited,
    }


def main(words: list[str]) -> int:
    options, command = _parse(words)
    stem = next((Path(word).stem for word in command if word.endswith(".py")), "program")
    try:
        with gather.snapshot_folder() as folder:
            run = _run(command, folder, options.seconds)
            name = gather.save(gather.gather(folder, run), options.out, stem)
    except OSError as error:
        print(f"whyslow: {error}", file=sys.stderr)
        return 2
    print(gather.advice(name), file=sys.stderr)
    if run["limited"]:
        return 0
    return int(128 + signal.Signals[run["signal"]] if "signal" in run else run["exitCode"])
