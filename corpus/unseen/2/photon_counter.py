"""Arrival statistics of photons collected gate by gate from a blinking emitter."""

from dataclasses import dataclass, field

import numpy as np


@dataclass
class Acquisition:
    gate_us: float
    arrivals: np.ndarray = field(default_factory=lambda: np.empty(0))

    def record(self, gate: int, offsets: np.ndarray) -> None:
        stamps = (gate + np.sort(offsets)) * self.gate_us
        self.arrivals = np.append(self.arrivals, stamps)  # slow: growing-array

    def burstiness(self) -> float:
        gaps = np.diff(self.arrivals)
        return (gaps.std() - gaps.mean()) / (gaps.std() + gaps.mean())


if __name__ == "__main__":
    rng = np.random.default_rng(107)
    run = Acquisition(gate_us=100.0)
    brightness = rng.choice([15, 140], size=5200)
    for gate, mean in enumerate(brightness):  # slow: growing-array
        run.record(gate, rng.random(rng.poisson(mean)))  # slow: growing-array
    print(run.arrivals.size, "photons, burstiness", format(run.burstiness(), ".6f"))
