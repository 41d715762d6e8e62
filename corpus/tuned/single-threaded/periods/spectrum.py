import numpy as np


def strongest_period(star):
    flux = np.random.default_rng(star).normal(size=100_003)
    return int(np.abs(np.fft.rfft(flux)).argmax())  # slow: hot-line
