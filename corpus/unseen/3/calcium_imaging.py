"""Frame-by-frame activity in a two-photon movie."""

import numpy as np


def acquire(height, width, frames):
    rng = np.random.default_rng(311)
    return rng.random((height, width, frames), dtype=np.float32)


def active_fraction(movie, threshold):
    fraction = np.empty(movie.shape[2])
    for t in range(movie.shape[2]):  # slow: memory-order
        fraction[t] = np.count_nonzero(movie[:, :, t] > threshold)  # slow: memory-order
    return fraction / (movie.shape[0] * movie.shape[1])


movie = acquire(256, 256, 512)
for threshold in (0.5, 0.7, 0.8, 0.9, 0.95):
    activity = active_fraction(movie, threshold)
    print(f"{threshold}: mean {activity.mean():.6f}, busiest frame {activity.argmax()}")
