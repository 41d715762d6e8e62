import numpy as np
import pandas as pd

stamps = np.datetime64("2020-01-01T00:00") + 37 * np.arange(4000)
visits = pd.DataFrame({"admitted": stamps.astype(str)})
visits["admitted"] = visits["admitted"].apply(pd.to_datetime)  # slow: slow-parse
print(visits["admitted"].dt.dayofweek.value_counts().sort_index().tolist())
