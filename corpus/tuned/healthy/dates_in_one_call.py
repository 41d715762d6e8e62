import numpy as np
import pandas as pd

stamps = (np.datetime64("2020-01-01T00:00") + np.arange(600_000)).astype(str)
times = pd.to_datetime(pd.Series(stamps), format="%Y-%m-%dT%H:%M")
print(times.dt.hour.mean())
