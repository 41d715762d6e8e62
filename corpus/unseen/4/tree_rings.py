"""A ring-width chronology from standardised cores."""

import numpy as np
import pandas as pd

TREES, YEARS = 5500, 40


def measurements() -> pd.DataFrame:
    gen = np.random.default_rng(423)
    climate = np.tile(gen.normal(0, 0.2, YEARS), TREES)
    return pd.DataFrame(
        {
            "tree": np.repeat(np.arange(TREES), YEARS),
            "year": np.tile(np.arange(1980, 1980 + YEARS), TREES),
            "width": gen.lognormal(climate, 0.3),
        }
    )


def standardise(rings: pd.DataFrame) -> pd.Series:
    widths = rings.groupby("tree")["width"]
    return widths.transform(lambda w: (w - w.mean()) / w.std())  # slow: tiny-calls


chronology = (
    measurements()
    .assign(score=standardise)  # slow: tiny-calls
    .groupby("year")["score"]
    .mean()
)
print(f"narrowest year {chronology.idxmin()}: {chronology.min():.5f}")
