"""Frame-by-frame response of a field of neurons in a calcium imaging movie."""

import numpy as np

HEIGHT, WIDTH, FRAMES = 256, 256, 512


def acquire(seed):
    rng = np.random.default_rng(seed)
    movie = rng.random((HEIGHT, WIDTH, FRAMES), dtype=np.float32)
    movie[90:140, 60:120] += np.sin(np.arange(FRAMES) / 20, dtype=np.float32) ** 2
    return movie


def active_area(movie, threshold):
    area = np.empty(FRAMES)
    for t in range(FRAMES):  # slow: memory-order
        area[t] = np.count_nonzero(movie[:, :, t] > threshold)  # slow: memory-order
    return area


movie = acquire(9)
for threshold in (0.9, 1.1, 1.3, 1.5):
    area = active_area(movie, threshold)
    print(f"threshold {threshold}: mean area {area.mean():.2f}, peak at frame {area.argmax()}")
