"""Search successive radio pointings for a periodic signal."""

from collections.abc import Iterator

import numpy as np
from numpy.fft import rfft

SAMPLES = 1 << 21


def pointings(count: int) -> Iterator[np.ndarray]:
    rng = np.random.default_rng(131)
    for k in range(count):
        voltage = rng.random(SAMPLES) - 0.5
        voltage[:: 400 + 7 * k] += 0.8
        yield voltage


def candidate(voltage: np.ndarray) -> tuple[int, float]:
    amplitude = np.abs(rfft(voltage)[1:])
    peak = int(amplitude.argmax())
    return peak + 1, float(amplitude[peak] / amplitude.mean())


found = [candidate(voltage) for voltage in pointings(18)]
print("strongest (bin, contrast):", max(found, key=lambda c: c[1]))
