"""Daily carbon uptake at a set of eddy-covariance towers, one file per tower."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.signal import welch

HALF_HOURS = 48 * 365 * 20
SKIPPED = ["T03", "T11"]


def summarise(path: Path) -> dict:
    flux = np.load(path)
    frequency, power = welch(flux, fs=48, nperseg=4800)
    days = np.median(flux.reshape(-1, 48), axis=1)
    return {"tower": path.stem, "cycle": frequency[power.argmax()], "uptake": -days.mean()}


rng = np.random.default_rng(137)
sunlight = np.sin(2 * np.pi * np.arange(HALF_HOURS) / 48).clip(0)
with TemporaryDirectory() as tmp:
    for k in range(45):
        flux = 2 - rng.uniform(5, 15) * sunlight + rng.normal(0, 2, HALF_HOURS)
        np.save(Path(tmp, f"T{k:02d}.npy"), flux.astype("f4"))
    files = sorted(Path(tmp).glob("*.npy"))
    towers = pd.DataFrame([summarise(p) for p in files if p.stem not in SKIPPED])
print(towers[["cycle", "uptake"]].mean().round(5).to_dict())
