"""Heat spreading from one hot edge of a plate."""

import numpy as np

n, steps, alpha = 100, 70, 0.2
u = np.zeros((n, n))
u[0, :] = 100.0
u_next = u.copy()

for _ in range(steps):
    for i in range(1, n - 1):
        for j in range(1, n - 1):  # slow: python-loop
            around = u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]  # slow: python-loop
            u_next[i, j] = u[i, j] + alpha * (around - 4 * u[i, j])  # slow: python-loop
    u, u_next = u_next, u

print(f"mean temperature {u.mean():.6f}")
