"""Steer a receiver array through a set of amplitude tapers."""

import numpy as np

SAMPLES, ELEMENTS = 60_000, 256


def combine(voltages: np.ndarray, taper: np.ndarray) -> np.ndarray:
    beam = np.zeros(len(voltages))
    for element, weight in enumerate(taper):  # slow: memory-order
        beam += weight * voltages[:, element]  # slow: memory-order
    return beam


def main() -> None:
    voltages = np.random.default_rng(411).random((SAMPLES, ELEMENTS))
    voltages -= 0.5
    power = {beta: combine(voltages, np.kaiser(ELEMENTS, beta)).var() for beta in range(9)}
    print(", ".join(f"beta {beta}: {p:.4f}" for beta, p in power.items()))


main()
