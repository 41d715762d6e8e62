import numpy as np
from survey import Survey

rng = np.random.default_rng(6)
print(f"{Survey(rng.poisson(9, 20_000), background=rng.uniform(7, 8, 20_000)).surprise():.5f}")
