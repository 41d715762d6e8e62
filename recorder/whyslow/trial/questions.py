"""Answers one question of whyslow's, in JSON, with the user's own Python, NumPy and h5py."""

from __future__ import annotations

import json
import sys
from typing import Any

from .compare import compare_calls, compare_files
from .instrument import Version, changed_functions, instrumented, is_confined


def changes(original: Version, edited: Version) -> object:
    for file, text in edited.items():
        try:
            compile(text.removeprefix("\ufeff"), file, "exec", dont_inherit=True)
        except SyntaxError as error:
            failure = f"{file}:{error.lineno}: {error.msg}"
            return {"functions": [], "isConfined": False, "syntaxError": failure}
    functions = changed_functions(original, edited)
    ids = {function["id"] for function in functions}
    return {"functions": functions, "isConfined": is_confined(original, edited, ids)}


def instrument(files: Version, ids: list[str]) -> Version:
    return {file: instrumented(file, text, set(ids)) for file, text in files.items()}


def files(pairs: list[dict[str, Any]]) -> object:
    """Null for a file that cannot be read by its values."""
    tallies: list[object] = []
    for pair in pairs:
        try:
            tallies.append(compare_files(**pair))
        except Exception:
            tallies.append(None)
    return tallies


QUESTIONS: dict[str, Any] = {
    "changes": changes,
    "instrument": instrument,
    "files": files,
    "calls": compare_calls,
}


def answer() -> None:
    json.dump(QUESTIONS[sys.argv[1]](**json.load(sys.stdin.buffer)), sys.stdout)
