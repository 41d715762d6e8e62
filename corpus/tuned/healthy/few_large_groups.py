import numpy as np
import pandas as pd

rng = np.random.default_rng(1)
n = 3_000_000
readings = pd.DataFrame({"site": rng.integers(0, 8, n), "ozone": rng.gamma(4, size=n)})
spread = readings.groupby("site")["ozone"].apply(lambda x: x.quantile(0.9) - x.median())
print(spread.round(3).tolist())
