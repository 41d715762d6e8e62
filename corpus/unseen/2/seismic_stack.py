"""Weighted stacks of a receiver gather, steered towards several azimuths."""

import numpy as np

SAMPLES, RECEIVERS = 16_384, 1024


def beam(gather: np.ndarray, weights: np.ndarray) -> np.ndarray:
    total = np.zeros(gather.shape[0])
    for receiver, w in enumerate(weights):  # slow: memory-order
        total += w * gather[:, receiver]  # slow: memory-order
    return total / len(weights)


def main() -> None:
    rng = np.random.default_rng(111)
    gather = rng.random((SAMPLES, RECEIVERS))
    bearing = np.linspace(0, 2 * np.pi, RECEIVERS, endpoint=False)
    gather[5000:5200] += np.cos(bearing - 1.0)
    power = {}
    for azimuth in range(0, 180, 20):
        power[azimuth] = np.var(beam(gather, np.cos(bearing - np.radians(azimuth))))
    best = max(power, key=power.get)
    print(f"strongest beam at {best} degrees, power {power[best]:.6e}")


if __name__ == "__main__":
    main()
