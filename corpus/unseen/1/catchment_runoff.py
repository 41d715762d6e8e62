"""Hourly bucket model of a small catchment over a century of synthetic weather."""

import numpy as np


def weather(hours, seed):
    rng = np.random.default_rng(seed)
    rain = rng.gamma(0.6, 2.0, hours) * (rng.random(hours) < 0.1)
    pet = 0.07 * (1 + np.sin(2 * np.pi * np.arange(hours) / 8766))
    return rain, pet


def simulate(rain, pet, capacity, drain):
    soil = np.zeros(len(rain))
    flow = np.zeros(len(rain))
    for t in range(1, len(rain)):  # slow: python-loop
        store = soil[t - 1] + rain[t] - pet[t] * soil[t - 1] / capacity  # slow: python-loop
        spill = max(store - capacity, 0.0)  # slow: python-loop
        soil[t] = (store - spill) * (1 - drain)  # slow: python-loop
        flow[t] = 0.9 * flow[t - 1] + 0.1 * (spill + drain * soil[t])  # slow: python-loop
    return soil, flow


if __name__ == "__main__":
    rain, pet = weather(876_600, seed=4)
    soil, flow = simulate(rain, pet, capacity=90.0, drain=0.0006)
    annual_peak = flow.reshape(100, -1).max(axis=1)
    print(f"runoff ratio {flow.sum() / rain.sum():.5f}, mean soil {soil.mean():.3f} mm")
    print(f"ten-year flood {np.quantile(annual_peak, 0.9):.4f} mm/h")
