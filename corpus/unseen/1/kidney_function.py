"""Estimated filtration rate and disease stage in a simulated cohort."""

import numpy as np
import pandas as pd


def egfr(row):
    kappa = 0.7 if row["female"] else 0.9  # slow: tiny-calls
    ratio = row["creatinine"] / kappa  # slow: tiny-calls
    power = -1.2 if ratio > 1 else -0.27  # slow: tiny-calls
    return 142 * ratio**power * 0.9938 ** row["age"]  # slow: tiny-calls


rng = np.random.default_rng(12)
n = 150_000
cohort = pd.DataFrame(
    {
        "age": rng.integers(18, 92, n),
        "female": rng.random(n) < 0.52,
        "creatinine": rng.lognormal(0.0, 0.35, n),
    }
)
cohort["egfr"] = cohort.apply(egfr, axis=1)  # slow: tiny-calls
cohort["stage"] = pd.cut(cohort["egfr"], [0, 30, 60, 90, np.inf], labels=[4, 3, 2, 1])
print(cohort.groupby("stage", observed=True)["age"].mean().round(3).to_dict())
