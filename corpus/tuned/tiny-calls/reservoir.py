import numpy as np
import pandas as pd

rng = np.random.default_rng(9)
days = pd.DataFrame({"rain": rng.exponential(3, 6000), "storage": 0.0})
for day in range(1, len(days)):  # slow: tiny-calls
    kept = 0.9 * days.loc[day - 1, "storage"]  # slow: tiny-calls
    days.loc[day, "storage"] = min(kept + days.loc[day, "rain"], 40.0)  # slow: tiny-calls
print(f"{days['storage'].mean():.6f}")
