import math

import numpy as np
import pandas as pd


def surface_area(patient):
    area = math.sqrt(patient["height"] * patient["weight"] / 3600)
    if patient["age"] < 12:
        return 1.05 * area
    return area


rng = np.random.default_rng(2)
n = 90_000
cohort = pd.DataFrame(
    {
        "height": rng.normal(165, 9, n),
        "weight": rng.uniform(40, 110, n),
        "age": rng.integers(2, 90, n),
    }
)
cohort["area"] = cohort.apply(surface_area, axis=1)  # slow: tiny-calls
print(f"{cohort['area'].mean():.6f}")
