"""Omori decay of an aftershock sequence from a text bulletin."""

from datetime import datetime, timezone

import numpy as np

MAINSHOCK = datetime(2019, 7, 6, 3, 19, 53, tzinfo=timezone.utc)


def bulletin(events: int) -> list[str]:
    rng = np.random.default_rng(125)
    delay_ms = (10 ** rng.uniform(5, 10, events)).astype("int64")
    stamps = np.datetime64("2019-07-06T03:19:53.000") + np.sort(delay_ms)
    return np.datetime_as_string(stamps, timezone="UTC").tolist()


def elapsed_days(lines: list[str]) -> np.ndarray:
    days = []
    for line in lines:  # slow: slow-parse
        origin = datetime.strptime(line, "%Y-%m-%dT%H:%M:%S.%f%z")  # slow: slow-parse
        days.append((origin - MAINSHOCK).total_seconds() / 86400)
    return np.array(days)


counts, edges = np.histogram(elapsed_days(bulletin(150_000)), np.logspace(-2, 2, 25))
slope, _ = np.polyfit(np.log(edges[:-1]), np.log(counts / np.diff(edges)), 1)
print(f"Omori exponent p = {-slope:.5f}")
