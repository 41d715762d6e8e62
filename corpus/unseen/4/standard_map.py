"""Momentum diffusion in the kicked rotor at several kick strengths."""

import threading
from math import sin, tau


class Ensemble(threading.Thread):
    def __init__(self, kick: float, orbits: int = 600) -> None:
        super().__init__()
        self.kick, self.orbits = kick, orbits
        self.diffusion = 0.0

    def run(self) -> None:
        kicks = 4000
        for orbit in range(self.orbits):  # slow: gil
            angle, momentum = tau * (orbit + 0.5) / self.orbits, 0.0
            for _ in range(kicks):  # slow: gil
                momentum += self.kick * sin(angle)  # slow: gil
                angle = (angle + momentum) % tau  # slow: gil
            self.diffusion += momentum**2 / (2 * kicks * self.orbits)


ensembles = [Ensemble(kick) for kick in (1.5, 3.0, 5.0, 9.0)]  # slow: gil
for ensemble in ensembles:  # slow: gil
    ensemble.start()  # slow: gil
for ensemble in ensembles:  # slow: gil
    ensemble.join()  # slow: gil
print({e.kick: round(e.diffusion, 4) for e in ensembles})
