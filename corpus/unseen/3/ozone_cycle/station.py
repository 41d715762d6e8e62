"""The monitor's export format."""

import numpy as np
import pandas as pd


def write_log(path, rows):
    time = pd.date_range("2021-03-01", periods=rows, freq="17min")
    noise = np.random.default_rng(326).normal(0, 4, rows)
    ozone = 32 + 14 * np.sin((time.hour - 9) * np.pi / 12) + noise
    pd.DataFrame({"time": time, "ozone": ozone}).to_csv(path, index=False)


def load_log(path):
    frame = pd.read_csv(path)
    frame["time"] = [pd.to_datetime(stamp) for stamp in frame["time"]]  # slow: slow-parse
    return frame
