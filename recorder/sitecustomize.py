"""Python imports this when the folder is on PYTHONPATH, so no script needs a change."""

import os
import sys


def _begin() -> None:
    if os.environ.get("WHYSLOW_TRIAL"):
        from whyslow.trial import start

        start()
    if os.environ.get("WHYSLOW_RECORDING"):
        from whyslow.recorder import record_process

        record_process(os.environ["WHYSLOW_RECORDING"])


def _forget_shadowed(names: "set[str]") -> None:
    """A user's own signal.py must still win over the one that we imported."""
    is_script = sys.argv[0] not in ("-m", "-c", "")
    folder = os.path.dirname(os.path.realpath(sys.argv[0])) if is_script else "."
    for name in names:
        path = os.path.join(folder, name.partition(".")[0])
        if os.path.exists(f"{path}.py") or os.path.exists(f"{path}/__init__.py"):
            if not name.startswith("whyslow"):
                del sys.modules[name]


def _run() -> None:
    here = os.path.dirname(__file__)
    before = set(sys.modules)
    try:
        _begin()
        _forget_shadowed(set(sys.modules) - before)
    except Exception as error:
        if os.environ.get("WHYSLOW_DEBUG"):
            print(f"whyslow: {error!r}", file=sys.stderr)
    sys.path[:] = [entry for entry in sys.path if entry != here]
    # The environment may have a sitecustomize of its own, which this one hides.
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


_run()
