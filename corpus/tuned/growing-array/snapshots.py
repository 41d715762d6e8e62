"""Keeps every state of a diffusing profile."""

import numpy as np

profile = np.exp(-(np.linspace(-5, 5, 600) ** 2))
history = profile[None, :]
for _ in range(1500):
    profile = profile + 0.2 * (np.roll(profile, 1) + np.roll(profile, -1) - 2 * profile)
    history = np.vstack([history, profile])  # slow: growing-array

print(history.shape, f"{history[:, 300].mean():.6f}")
