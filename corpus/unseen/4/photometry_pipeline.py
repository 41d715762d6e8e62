"""Aperture photometry of a variable star, with a provenance record."""

from dataclasses import dataclass, field

import numpy as np


@dataclass
class Reduction:
    darks: np.ndarray
    history: list[str] = field(default_factory=list)

    def master_dark(self) -> np.ndarray:
        self.history.append(f"DARKCOR {len(self.darks)} frames")
        return np.median(self.darks, axis=0)  # slow: repeated-work

    def flux(self, frame: np.ndarray) -> float:
        clean = frame - self.master_dark()  # slow: repeated-work
        self.history.append("APERTURE 10x10")
        return clean[59:69, 59:69].sum()


def exposures(gen, count: int):
    for phase in np.linspace(0, 4 * np.pi, count):
        frame = gen.normal(100, 3, (128, 128))
        frame[62:66, 62:66] += 400 + 60 * np.sin(phase)
        yield frame


gen = np.random.default_rng(402)
night = Reduction(gen.normal(100, 3, (21, 128, 128)))
curve = np.array([night.flux(frame) for frame in exposures(gen, 190)])  # slow: repeated-work
print(f"amplitude {np.ptp(curve) / 2:.3f} ADU, {len(night.history)} history cards")
