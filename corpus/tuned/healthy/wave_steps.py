"""A wave on a membrane: the loop over time steps whole arrays."""

import numpy as np

now = np.zeros((300, 300))
now[150, 150] = 1.0
before = now.copy()
for _ in range(900):
    around = now[:-2, 1:-1] + now[2:, 1:-1] + now[1:-1, :-2] + now[1:-1, 2:]
    before[1:-1, 1:-1] = now[1:-1, 1:-1] + 0.25 * around - before[1:-1, 1:-1]
    now, before = before, now
print(f"{np.abs(now).max():.6f}")
