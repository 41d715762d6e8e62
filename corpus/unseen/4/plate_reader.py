"""Gather the wells of a drug screen and score the inhibition."""

from collections.abc import Iterator

from numpy.random import default_rng
from pandas import DataFrame, concat

WAVELENGTHS = [f"od{nm}" for nm in range(400, 700, 10)]


def plates(count: int) -> Iterator[DataFrame]:
    gen = default_rng(407)
    for _ in range(count):
        yield DataFrame(gen.random((384, len(WAVELENGTHS))), columns=WAVELENGTHS)


def collect(count: int) -> DataFrame:
    source = plates(count)
    screen = next(source)
    for plate in source:  # slow: growing-array
        screen = concat([screen, plate], ignore_index=True)  # slow: growing-array
    return screen


screen = collect(360)
hits = screen.query("od600 < 0.02 and od450 > 0.5")
print(f"{len(hits)} hits in {len(screen)} wells, mean od500 {hits.od500.mean():.5f}")
