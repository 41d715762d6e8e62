"""Writes what a process has recorded so far. src/domains/python/recording.ts is its schema."""

from __future__ import annotations

import json
import linecache
import os
from collections.abc import Iterable
from itertools import islice
from types import CodeType
from zlib import crc32

from .points import Code, Point
from .stacks import OWN, Stacks
from .timeline import Timeline
from .values import Json

MAX_SOURCE_BYTES = 1_000_000
MAX_LINES = 1500

#: How many samples found each instruction running, by the id of its code.
Spots = dict[int, dict[int, int]]


def write_json(path: str, value: Json) -> None:
    """A reader sees the last whole one, even if the process is killed meanwhile."""
    partial = f"{path}.{os.getpid()}.partial"
    with open(partial, "wb") as file:
        file.write(json.dumps(value, separators=(",", ":")).encode())
    os.replace(partial, path)


def write_source(folder: str, file: str, name: str) -> None:
    path = os.path.join(folder, f"{crc32(os.fsencode(file)):08x}.source")
    if os.path.exists(path):
        return
    if not os.path.isfile(name):
        write_json(path, {"file": file, "text": "".join(linecache.getlines(name))})
    elif os.path.getsize(name) <= MAX_SOURCE_BYTES:
        with open(name, "rb") as source:
            write_json(path, {"file": file, "text": source.read().decode(errors="replace")})


def stacks_json(stacks: Stacks, timeline: Timeline) -> Json:
    threads = [
        {
            "name": name,
            "steps": [
                [each for stack, time in step.items() for each in (stack, round(time * 1e6))]
                for step in steps
            ],
        }
        for name, steps in timeline.threads.items()
    ]
    # In this order, since the program's threads go on adding to both.
    rows, functions = list(stacks.stacks), list(stacks.functions)
    columns = ("parent", "function", "line")
    return {
        "functions": [
            {"name": each.name, "file": each.file, "line": each.line, "own": each.role == OWN}
            for each in functions
        ],
        "stacks": {name: [row[at] for row in rows] for at, name in enumerate(columns)},
        "step": timeline.step,
        "threads": threads,
        "usage": {
            "cpu": [round(each, 5) for each in timeline.cpu],
            "ready": [round(each, 5) for each in timeline.ready],
            "bytes": [round(each) for each in timeline.bytes],
        },
    }


def _spot(code: CodeType, offset: int, samples: int) -> tuple[int, Json] | None:
    positions = getattr(code, "co_positions", tuple)
    found = next(islice(positions(), offset // 2, None), None)
    if found is None or None in found:
        return None
    line, end_line, column, end_column = found
    return line, {
        "column": column,
        "endLine": end_line,
        "endColumn": end_column,
        "samples": samples,
    }


def _line_json(file: str, line: int, points: list[Point]) -> Json:
    values: Json = {}
    results: Json = {}
    # A comprehension's own trips say more than the one in which it was entered.
    for point in sorted(points, key=lambda each: each.hits):
        if point.looks is not None:
            results.update(point.looks.results)
            for text, seen in list(point.looks.values.items()):
                values[text] = {
                    "first": seen.first,
                    "last": seen.last,
                    "compared": seen.compared,
                    "unchanged": seen.unchanged,
                    "constant": seen.constant,
                }
                if seen.spread and not seen.constant:
                    spread = {"looks": len(seen.spread), "distinct": len(set(seen.spread))}
                    values[text]["spread"] = spread
    first = points[0]
    # Before Python 3.12 the entry to a loop can go unheard, and its trips are not its runs.
    is_entered = first is next(each for each in first.code.points.values() if each.line == line)
    return {
        "file": file,
        "line": line,
        "runs": round(first.hits) if is_entered else 1,
        "trips": round(max(each.hits for each in points)),
        "estimated": any(each.guessed > 0.005 * each.hits for each in points),
        "values": values,
        "results": results,
        "spots": [],
    }


def lines_json(codes: Iterable[Code], spots: Spots) -> list[Json]:
    lines: dict[tuple[str, int], list[Point]] = {}
    found: list[tuple[str, int, Json]] = []
    for code in codes:
        for point in code.points.values():
            if point.line and (point.hits or point.looks):
                lines.setdefault((code.function.file, point.line), []).append(point)
        for offset, samples in spots.get(id(code.code), {}).items():
            spot = _spot(code.code, offset, samples) if samples > 1 else None
            if spot is not None:
                found.append((code.function.file, *spot))
    hottest = sorted(lines, key=lambda place: -sum(each.seconds for each in lines[place]))
    written = {place: _line_json(*place, lines[place]) for place in hottest[:MAX_LINES]}
    for file, line, details in found:
        if (file, line) in written:
            written[file, line]["spots"].append(details)
    return list(written.values())
