"""What the recorder needs of a code object: where its lines begin, and which names they use."""

from __future__ import annotations

import dis
from types import CodeType
from typing import NamedTuple

_LOADS = ("LOAD_FAST", "LOAD_NAME", "LOAD_GLOBAL", "LOAD_DEREF")
_STORES = ("STORE_FAST", "STORE_NAME", "STORE_GLOBAL", "STORE_DEREF")
_EXITS = {dis.opmap.get(name) for name in ("RETURN_VALUE", "RETURN_CONST", "YIELD_VALUE")}
_PROLOGUE = {dis.opmap.get(name) for name in ("RESUME", "RETURN_GENERATOR")}

ATTRIBUTE, CONSTANT_ITEM, NAMED_ITEM = range(3)


class Expression(NamedTuple):
    """A name and the attributes and items that follow it, as in `self.rows[i]`."""

    text: str
    name: str
    steps: tuple[tuple[int, str | int], ...] = ()

    def then(self, kind: int, key: str | int) -> Expression:
        suffix = (f".{key}", f"[{key!r}]", f"[{key}]")[kind]
        return Expression(self.text + suffix, self.name, (*self.steps, (kind, key)))


class Uses(NamedTuple):
    #: By line.
    loads: dict[int, dict[str, Expression]]
    #: With the offset of each.
    stores: list[tuple[int, Expression]]


def line_starts(code: CodeType) -> list[tuple[int, int]]:
    """Each offset at which control can enter a line, with that line, in order."""
    starts = {offset: line for offset, line in dis.findlinestarts(code)}
    targets = dis.findlabels(code.co_code)  # type: ignore[arg-type]
    lines, line = [], None
    for offset in sorted({*starts, *targets}):
        line = starts.get(offset, line)
        if line and code.co_code[offset] not in _PROLOGUE:
            lines.append((offset, line))
    return lines


def exits(code: CodeType) -> list[int]:
    return [2 * at for at, opcode in enumerate(code.co_code[::2]) if opcode in _EXITS]


def _operations(code: CodeType) -> list[tuple[int, int, str, object]]:
    """Offset, line, a name that is the same in every Python, and the operand."""
    starts = dict(dis.findlinestarts(code))
    operations: list[tuple[int, int, str, object]] = []
    line = 0
    for instruction in dis.get_instructions(code):
        line = starts.get(instruction.offset) or line
        name, operand = instruction.opname, instruction.argval
        parts: list[tuple[str, object]]
        if name.startswith((*_LOADS, *_STORES)) and name != "LOAD_FAST_AND_CLEAR":
            first = "load" if name.startswith("LOAD") else "store"
            second = "store" if name.endswith("STORE_FAST") else "load"
            is_pair = isinstance(operand, tuple)
            parts = [(first, operand[0]), (second, operand[1])] if is_pair else [(first, operand)]
        elif name in ("LOAD_ATTR", "LOAD_METHOD"):
            parts = [("attribute", operand)]
        elif name in ("LOAD_CONST", "LOAD_SMALL_INT"):
            parts = [("constant", operand)]
        elif name == "BINARY_SUBSCR" or (name, instruction.argrepr) == ("BINARY_OP", "[]"):
            parts = [("item", None)]
        else:
            parts = [] if name == "EXTENDED_ARG" else [(name, operand)]
        operations += [(instruction.offset, line, *part) for part in parts]
    return operations


def uses(code: CodeType) -> Uses:
    found = Uses({}, [])
    # The top of the interpreter's stack, for as long as it holds only what can be looked up again.
    stack: list[object] = []
    for offset, line, operation, operand in _operations(code):
        top = stack[-1] if stack else None
        made = None
        if operation == "load":
            made = Expression(str(operand), str(operand))
        elif operation == "constant":
            stack.append(operand)
            continue
        elif operation == "attribute" and isinstance(top, Expression):
            made = top.then(ATTRIBUTE, str(operand))
            stack.pop()
        elif operation == "item" and len(stack) > 1 and isinstance(stack[-2], Expression):
            if isinstance(top, Expression) and not top.steps:
                made = stack[-2].then(NAMED_ITEM, top.name)
            elif isinstance(top, (str, int)):
                made = stack[-2].then(CONSTANT_ITEM, top)
            del stack[-2:]
        elif operation == "store":
            found.stores.append((offset, Expression(str(operand), str(operand))))
        elif operation == "STORE_ATTR" and isinstance(top, Expression):
            found.stores.append((offset, top.then(ATTRIBUTE, str(operand))))
        if made is None:
            stack.clear()
        else:
            stack.append(made)
            found.loads.setdefault(line, {})[made.text] = made
    return found
