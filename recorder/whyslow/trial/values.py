"""Whether two numbers, strings or arrays are the same answer."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

# By the bytes of a float: the relative difference allowed, and the share of an array's typical
# magnitude below which an element is taken to be what is left of a cancellation.
TOLERANCES = {2: (1e-2, 1.0), 4: (1e-4, 0.1), 8: (1e-9, 1e-4)}
BLOCK = 1 << 22


class Gap(NamedTuple):
    """`size` is relative, among values within the tolerance. `at` is set if any is beyond it."""

    size: float = 0.0
    at: str | None = None
    expected: str = ""
    actual: str = ""


def _shown(value: Any) -> str:
    if getattr(value, "ndim", 0):
        return f"an array of shape {value.shape} and type {value.dtype}"
    return repr(value.item() if hasattr(value, "item") else value)[:200]


def _apart(expected: Any, actual: Any, at: str = "") -> Gap:
    return Gap(0.0, at, _shown(expected), _shown(actual))


def _between_scalars(expected: Any, actual: Any) -> Gap:
    if expected == actual or (expected != expected and actual != actual):
        return Gap()
    if isinstance(expected, (float, complex)) and isinstance(actual, (float, complex)):
        size = abs(expected - actual) / max(abs(expected), abs(actual), math.ulp(0))
        are_counts = all(each.real % 1 == 0 and abs(each) < 2**49 for each in (expected, actual))
        if size <= TOLERANCES[8][0] and not are_counts:
            return Gap(size)
    return _apart(expected, actual)


def _relative_gaps(expected: Any, actual: Any) -> tuple[Any, float]:
    import numpy as np

    kind = np.finfo(expected.dtype)
    tolerance, floor = TOLERANCES[min(kind.bits // 8, 8)]
    wide = np.result_type(expected, actual, np.float64)
    a, b = expected.astype(wide), actual.astype(wide)
    magnitudes = np.abs(a[np.isfinite(a) & (a != 0)])
    typical = np.median(magnitudes) if magnitudes.size else 0
    gaps = np.abs(a - b) / np.maximum(np.maximum(np.abs(a), np.abs(b)), floor * typical)
    # Counts are often kept as floats, and no rounding changes one by a whole unit.
    if (magnitudes % 1 == 0).all():
        gaps[(np.abs(a - b) >= 0.5) & (np.abs(a) < 2.0 ** (kind.nmant - 3))] = np.inf
    gaps[(a == b) | (np.isnan(a) & np.isnan(b))] = 0
    return np.nan_to_num(gaps, nan=np.inf, posinf=np.inf), tolerance


def _between_blocks(expected: Any, actual: Any) -> tuple[float, Any]:
    """The largest gap, and which elements differ."""
    import numpy as np

    kinds = {expected.dtype.kind, actual.dtype.kind}
    if expected.dtype.names and expected.dtype.names == actual.dtype.names:
        fields = [_between_blocks(expected[name], actual[name]) for name in expected.dtype.names]
        masks = [mask.reshape(*expected.shape, -1).any(axis=-1) for _, mask in fields]
        return max(size for size, _ in fields), np.any(masks, axis=0)
    if expected.dtype.kind in "fc" and kinds <= set("fcbiu"):
        gaps, tolerance = _relative_gaps(expected, actual)
        return float(gaps.max(initial=0, where=gaps <= tolerance)), gaps > tolerance
    if len(kinds) == 1 and kinds <= set("biuSUMm"):
        return 0.0, (expected != actual) & ((expected == expected) | (actual == actual))
    # As Python's objects, since NumPy would round an integer to compare it with a float.
    each = list(map(gap_between, expected.ravel().tolist(), actual.ravel().tolist()))
    differs = np.array([gap.at is not None for gap in each], bool).reshape(expected.shape)
    return max((gap.size for gap in each), default=0.0), differs


def _between_arrays(expected: Any, actual: Any) -> Gap:
    """A block of rows at a time, since either may be a file larger than memory."""
    import numpy as np

    if expected.shape != actual.shape:
        return _apart(expected, actual)
    if not expected.shape:
        size, differs = _between_blocks(*(np.ravel(each[()]) for each in (expected, actual)))
        return _apart(expected[()], actual[()]) if differs.any() else Gap(size)
    rows = max(1, BLOCK // max(1, math.prod(expected.shape[1:])))
    largest = 0.0
    for start in range(0, expected.shape[0], rows):
        a, b = (np.asarray(each[start : start + rows]) for each in (expected, actual))
        size, differs = _between_blocks(a, b)
        if differs.any():
            first = np.unravel_index(differs.argmax(), differs.shape)
            at = [int(first[0]) + start, *map(int, first[1:])]
            return _apart(a[first], b[first], str(at))
        largest = max(largest, size)
    return Gap(largest)


def gap_between(expected: Any, actual: Any) -> Gap:
    """Floats may differ by the tolerance of the expected one's type. All else must be identical."""
    if not hasattr(expected, "shape") and not hasattr(actual, "shape"):
        return _between_scalars(expected, actual)
    import numpy as np

    arrays = [each if hasattr(each, "shape") else np.asarray(each) for each in (expected, actual)]
    with np.errstate(all="ignore"):
        return _between_arrays(*arrays)
