"""Alpha power across the epochs of a resting-state recording."""

from __future__ import annotations

import numpy
from spectral import Settings, band_power


def epochs(count: int, settings: Settings):
    rng = numpy.random.default_rng(101)
    t = numpy.arange(settings.samples) / settings.rate
    for k in range(count):
        yield (1 + k / count) * numpy.sin(2 * numpy.pi * 10 * t) + rng.normal(size=t.size)


if __name__ == "__main__":
    cfg = Settings(rate=500.0, samples=2000)
    alpha = [band_power(e, 8, 12, cfg) for e in epochs(260, cfg)]  # slow: repeated-work
    print("alpha power", round(numpy.mean(alpha), 5), "rise", round(alpha[-1] / alpha[0], 4))
