"""Finds the functions that an edit changed, and marks them to be watched in each version."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

# The text of each source file, by its name.
Version = dict[str, str]


class Function(TypedDict):
    id: str
    file: str
    name: str
    line: int


def _definitions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield prefix + child.name, child
        has_scope = isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
        name = getattr(child, "name", "")
        yield from _definitions(child, f"{prefix}{name}." if has_scope else prefix)


def _parse(text: str) -> ast.Module:
    return ast.parse(text.removeprefix("\ufeff"))


def _parameters(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in function.args.posonlyargs + function.args.args]


def _first_line(function: ast.FunctionDef) -> int:
    return min([function.lineno, *(each.lineno for each in function.decorator_list)])


def _uses(version: Version, name: str) -> Counter[str]:
    """The simple statements that mention a name."""
    return Counter(
        ast.dump(statement)
        for text in version.values()
        for statement in ast.walk(_parse(text))
        if isinstance(statement, ast.stmt) and not hasattr(statement, "body")
        if any(
            name in (getattr(node, "id", None), getattr(node, "attr", None))
            for node in ast.walk(statement)
        )
    )


def changed_functions(original: Version, edited: Version) -> list[Function]:
    """Those that should still give the same results: their parameters and callers are as before."""
    found: list[Function] = []
    for file in sorted(edited.keys() & original.keys()):
        after = dict(_definitions(_parse(edited[file])))
        for path, old in dict(_definitions(_parse(original[file]))).items():
            new = after.get(path)
            if new is None or ast.dump(new) == ast.dump(old):
                continue
            is_used_alike = _uses(original, old.name) == _uses(edited, old.name)
            if _parameters(new) == _parameters(old) and is_used_alike:
                line = _first_line(old)
                found.append({"id": f"{file}:{path}", "file": file, "name": old.name, "line": line})
    return found


def _outline(file: str, text: str, ids: set[str]) -> list[ast.stmt]:
    tree = _parse(text)
    for path, function in list(_definitions(tree)):
        if f"{file}:{path}" in ids:
            function.body, function.decorator_list = [], []
    return tree.body


def _only_adds_names(statement: ast.stmt, taken: set[str]) -> bool:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        return True
    if isinstance(statement, ast.Assign):
        return all(isinstance(to, ast.Name) and to.id not in taken for to in statement.targets)
    return isinstance(statement, ast.FunctionDef) and statement.name not in taken


def is_confined(original: Version, edited: Version, ids: set[str]) -> bool:
    """Whether the edit changes nothing but those functions, and adds only what they need."""
    for file, text in original.items():
        if edited[file] == text:
            continue
        kept = [ast.dump(statement) for statement in _outline(file, text, ids)]
        taken = set(re.findall(r"\w+", text))
        for statement in _outline(file, edited[file], ids):
            if kept and ast.dump(statement) == kept[0]:
                kept.pop(0)
            elif not _only_adds_names(statement, taken):
                return False
        if kept:
            return False
    return True


def instrumented(file: str, text: str, ids: set[str]) -> str:
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text.removeprefix("\ufeff"))
    chosen = [each for each in _definitions(_parse(text)) if f"{file}:{each[0]}" in ids]
    for path, function in sorted(chosen, key=lambda each: -each[1].lineno):
        row = _first_line(function) - 1
        indent = lines[row][: -len(lines[row].lstrip())]
        arguments = f"{f'{file}:{path}'!a}, {_parameters(function)!a}"
        module = f"__import__('{__package__}.watch', fromlist=['watched'])"
        lines.insert(row, f"{indent}@{module}.watched({arguments})\n")
    return "".join(lines)
