"""Firing rates of noisy integrate-and-fire neurons."""

import numba as nb
import numpy as np


def make_population(tau: float, dt: float):
    @nb.njit
    def fire(drive, steps, seed):
        np.random.seed(seed)
        v, spikes = 0.0, 0
        for _ in range(steps):
            v += dt / tau * (drive - v) + 0.02 * np.random.randn()
            if v > 1.0:
                v, spikes = 0.0, spikes + 1
        return spikes / (steps * dt)

    return fire


fire = make_population(tau=0.02, dt=1e-4)
rates = [fire(drive, 2_500_000, seed) for seed, drive in enumerate(np.linspace(0.6, 1.6, 12))]
print("rates (Hz):", np.round(rates, 2))
