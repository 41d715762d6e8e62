"""Map burn severity from satellite reflectances before and after a wildfire."""

import numpy as np

# %% Scenes
rs = np.random.RandomState(106)
shape = (750, 900)
nir, swir = rs.uniform(0.3, 0.5, shape), rs.uniform(0.1, 0.2, shape)
damage = np.outer(np.hanning(shape[0]), np.hanning(shape[1]))
nir_after, swir_after = nir * (1 - 0.6 * damage), swir * (1 + damage)
cloud = rs.rand(*shape) < 0.05

# %% Severity
dnbr = np.zeros(shape)
for r in range(shape[0]):  # slow: python-loop
    for c in range(shape[1]):  # slow: python-loop
        if cloud[r][c]:  # slow: python-loop
            dnbr[r][c] = np.nan  # slow: python-loop
        else:
            pre = (nir[r][c] - swir[r][c]) / (nir[r][c] + swir[r][c])  # slow: python-loop
            x, y = nir_after[r][c], swir_after[r][c]  # slow: python-loop
            dnbr[r][c] = pre - (x - y) / (x + y)  # slow: python-loop

# %% Summary
print(f"mean dNBR {np.nanmean(dnbr):.6f}")
print(f"high severity: {0.09 * np.sum(dnbr > 0.66):.1f} ha")
