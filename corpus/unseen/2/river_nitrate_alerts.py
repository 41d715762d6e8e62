"""Count exceedances of the nitrate alert level as the archive is bias-corrected."""

import numpy as np


class Monitor:
    def __init__(self, archive: np.ndarray) -> None:
        self.archive = archive
        self.alerts = 0

    def correct(self, factor: float) -> None:
        self.archive *= factor

    def inspect(self, reading: float) -> None:
        level = np.percentile(self.archive, 95)  # slow: repeated-work
        if reading > level:
            self.alerts += 1


def run() -> None:
    gen = np.random.Generator(np.random.PCG64(103))
    monitor = Monitor(gen.lognormal(1.0, 0.5, 150_000))
    for day, reading in enumerate(gen.lognormal(1.3, 0.5, 1095)):  # slow: repeated-work
        if day % 365 == 364:
            monitor.correct(1.15)
        monitor.inspect(reading)  # slow: repeated-work
    print(f"{monitor.alerts} alerts; archive mean {monitor.archive.mean():.5f} mg/l")


run()
