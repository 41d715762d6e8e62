"""Scores of each well against its own plate."""

import numpy as np
import pandas as pd

rng = np.random.default_rng(4)
wells = pd.DataFrame({"plate": np.arange(48_000) // 12, "signal": rng.gamma(3, size=48_000)})
plates = wells.groupby("plate")["signal"]
wells["z"] = plates.transform(lambda x: (x - x.mean()) / x.std())  # slow: tiny-calls
print((wells["z"] > 2.5).sum())
