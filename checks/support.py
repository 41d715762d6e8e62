"""What the checks of fixes have in common."""

import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(tempfile.gettempdir(), "whyslow-numba")))


def load(path):
    """Imports a snippet from the very file that findings show."""
    spec = importlib.util.spec_from_file_location(Path(path).stem, ROOT / path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def whyslow(command, *args):
    line = [os.environ.get("NODE", "node"), ROOT / "dist/node/whyslow.js", command, "--json", *args]
    return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def expect_gain(name, before, after, at_least, rounds=3):
    """Times the two in turn, and compares the best of each."""
    slow, fast = map(
        min, zip(*[(seconds(before), seconds(after)) for _ in range(rounds)], strict=True)
    )
    print(f"  {name}: {slow:.3g} s -> {fast:.3g} s, {slow / fast:.1f}x (needs {at_least}x)")
    if slow / fast < at_least:
        sys.exit(f"{name} did not give its gain")
