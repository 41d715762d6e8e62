"""Degree-hour snow model at a high alpine station."""

import numpy as np


class Snowpack:
    def __init__(self, melt_factor, threshold):
        self.melt_factor = melt_factor
        self.threshold = threshold

    def simulate(self, temp, precip):
        swe = np.zeros(temp.size)
        for t in range(1, temp.size):  # slow: python-loop
            fall = precip[t] if temp[t] < self.threshold else 0.0  # slow: python-loop
            melt = self.melt_factor * max(temp[t], 0.0)  # slow: python-loop
            swe[t] = max(swe[t - 1] + fall - melt, 0.0)  # slow: python-loop
        return swe


def weather(hours, seed):
    rng = np.random.default_rng(seed)
    season = 2 - 10 * np.cos(2 * np.pi * np.arange(hours) / 8766)
    return season + rng.normal(0, 3, hours), rng.exponential(0.2, hours)


if __name__ == "__main__":
    temp, precip = weather(50 * 8766, 305)
    for factor in (0.10, 0.15, 0.22):
        swe = Snowpack(factor, 0.8).simulate(temp, precip)
        print(f"factor {factor}: peak {swe.max():.2f} mm, covered {(swe > 5).mean():.4f}")
