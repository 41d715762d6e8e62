"""Annual flood peaks from one logger file for each gauge."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd


def annual_peak(log: Path) -> float:
    table = pd.read_csv(log)
    when = pd.to_datetime(table["time"], format="%Y-%m-%dT%H:%M")
    return table["flow"].groupby(when.dt.year).max().mean()


gen = np.random.default_rng(436)
hours = np.arange("2010-01-01", "2020-01-01", 60, dtype="datetime64[m]").astype(str)
with tempfile.TemporaryDirectory() as scratch:
    for gauge in range(11):
        flow = gen.lognormal(5 + gauge / 8, 0.6, hours.size).astype(int)
        pd.DataFrame({"time": hours, "flow": flow}).to_csv(f"{scratch}/g{gauge}.csv", index=False)
    peaks = {log.stem: float(annual_peak(log)) for log in sorted(Path(scratch).glob("*.csv"))}
print(peaks)
