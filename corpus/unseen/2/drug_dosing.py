"""Trough concentration under saturable elimination for a panel of patients."""

import numpy as np
from numba import jit


def course(dose, vmax, km, hours):
    gut, plasma = 0.0, 0.0
    for minute in range(hours * 60):
        if minute % 720 == 0:
            gut += dose
        absorbed = 0.02 * gut
        gut -= absorbed
        plasma += absorbed / 45.0 - vmax * plasma / (km + plasma)
    return plasma


class Patient:
    def __init__(self, vmax: float, km: float) -> None:
        self.vmax, self.km = vmax, km
        self.model = jit(nopython=True)(course)  # slow: jit-compile

    def trough(self, dose: float) -> float:
        return self.model(dose, self.vmax, self.km, 240)  # slow: jit-compile


rng = np.random.default_rng(120)
panel = [Patient(rng.normal(0.008, 0.001), rng.normal(5, 0.6)) for _ in range(18)]
troughs = np.array([patient.trough(170.0) for patient in panel])  # slow: jit-compile
print(f"median trough {np.median(troughs):.5f} mg/l, {(troughs > 10).sum()} above range")
