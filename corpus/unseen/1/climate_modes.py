"""Leading modes of variability in a synthetic temperature field."""

import numpy as np
from scipy.linalg import eigh

rng = np.random.default_rng(50)
MONTHS, CELLS = 3600, 1900

patterns = rng.standard_normal((4, CELLS))
indices = rng.standard_normal((MONTHS, 4)) * [3.0, 2.0, 1.2, 0.7]
field = indices @ patterns + 2 * rng.standard_normal((MONTHS, CELLS))
field -= field.mean(axis=0)

covariance = field.T @ field / (MONTHS - 1)
variance, modes = eigh(covariance, subset_by_index=(CELLS - 4, CELLS - 1))
components = field @ modes[:, ::-1]

explained = variance[::-1] / np.trace(covariance)
skill = abs(np.corrcoef(components[:, 0], indices[:, 0])[0, 1])
print("explained:", np.round(explained, 5))
print(f"first index recovered with r = {skill:.5f}")
