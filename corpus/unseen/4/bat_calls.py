"""Dominant frequency of echolocation calls in a night of recordings."""

from concurrent import futures

import numpy as np
import scipy.fft

RATE, LENGTH = 384_000, 2**20
gen = np.random.default_rng(434)
tape = gen.normal(size=3 * LENGTH)
tape += 0.1 * np.sin(2 * np.pi * 45e3 * np.arange(tape.size) / RATE)


def loudest(start: int) -> tuple[float, float]:
    spectrum = np.abs(scipy.fft.rfft(tape[start : start + LENGTH]))
    return spectrum.argmax() * RATE / LENGTH, spectrum.max()


with futures.ThreadPoolExecutor(2) as threads:
    peaks = np.array(list(threads.map(loudest, range(0, 2 * LENGTH, 2**15))))

print(f"call at {np.median(peaks[:, 0]):.1f} Hz, strength {peaks[:, 1].mean():.2f}")
