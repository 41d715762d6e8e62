"""Income inequality by district in a household survey."""

import numpy as np
import pandas as pd

rng = np.random.default_rng(338)
n = 2_000_000
homes = pd.DataFrame(
    {
        "district": rng.integers(0, 900, n),
        "members": rng.integers(1, 7, n),
        "income": rng.lognormal(10, 0.7, n),
    }
)
homes["equivalised"] = homes["income"] / np.sqrt(homes["members"])

by_district = homes.groupby("district")["equivalised"]
homes["rank"] = by_district.rank(pct=True)
homes["poor"] = homes["equivalised"] < 0.6 * by_district.transform("median")
summary = homes.groupby("members").agg(poor=("poor", "mean"), rank=("rank", "mean"))
for row in summary.itertuples():
    print(f"{row.Index} members: poverty {row.poor:.4f}, mean rank {row.rank:.4f}")
