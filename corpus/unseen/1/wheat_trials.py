"""Yield stability of wheat lines over a large network of field trials."""

import numpy as np
import pandas as pd

rng = np.random.default_rng(55)
PLOTS = 6_000_000
line = rng.integers(0, 20_000, PLOTS)
site = rng.integers(0, 600, PLOTS)
merit = rng.normal(0, 0.4, 20_000)
fertility = rng.normal(7, 1.2, 600)

trials = pd.DataFrame({"line": line, "site": site})
trials["tonnes"] = merit[line] + fertility[site] + rng.normal(0, 0.6, PLOTS)
trials["relative"] = trials["tonnes"] - trials.groupby("site")["tonnes"].transform("median")
summary = trials.groupby("line")["relative"].agg(["median", "std", "size"])
summary["score"] = summary["median"] - 0.5 * summary["std"]

for name, row in summary.nlargest(3, "score").iterrows():
    print(f"line {name}: {row['median']:+.4f} t/ha over {row['size']:.0f} plots")
