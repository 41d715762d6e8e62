"""Estimated glomerular filtration rate in a screening cohort."""

import numpy as np
import pandas as pd

rng = np.random.default_rng(324)
n = 42_000
cohort = pd.DataFrame(
    {
        "age": rng.integers(25, 90, n),
        "sex": rng.choice(["F", "M"], n),
        "creatinine": rng.lognormal(0, 0.25, n),
    }
)

egfr = []
for _, patient in cohort.iterrows():  # slow: tiny-calls
    kappa, scale = (0.7, 144) if patient["sex"] == "F" else (0.9, 142)  # slow: tiny-calls
    ratio = patient["creatinine"] / kappa  # slow: tiny-calls
    egfr.append(scale * max(ratio, 1) ** -1.2 * 0.9938 ** patient["age"])  # slow: tiny-calls

cohort["egfr"] = egfr
print(cohort.groupby("sex")["egfr"].mean().round(4).to_dict())
print("stage 3 or worse:", int((cohort["egfr"] < 60).sum()))
