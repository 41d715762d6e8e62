"""Merge the daily transmissions of a drifting buoy and summarise by month."""

import numpy as np
import pandas as pd

CHANNELS = ["sst", "salinity", "oxygen", "chlorophyll", "wind", "pressure"]
BASE = np.array([14.0, 35.0, 250.0, 0.8, 7.0, 1013.0])


def transmission(day, rng):
    values = BASE * (1 + 0.02 * rng.standard_normal((720, len(CHANNELS))))
    values[:, 0] += 4 * np.sin(2 * np.pi * day / 365)
    month = np.full(len(values), day // 30 % 12)
    return pd.DataFrame(np.column_stack([month, values]), columns=["month", *CHANNELS])


rng = np.random.default_rng(21)
record = transmission(0, rng)
for day in range(1, 620):  # slow: growing-array
    packet = transmission(day, rng)
    record = pd.concat([record, packet], ignore_index=True)  # slow: growing-array

monthly = record.groupby("month")["sst"].mean()
print(len(record), "samples")
print(f"seasonal range {monthly.max() - monthly.min():.5f} K")
