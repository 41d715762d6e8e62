"""A buffer is joined in each trip, but keeps its length."""

import numpy as np

rng = np.random.default_rng(3)
buffer = np.zeros(65_536)
peaks = []
for _ in range(600):
    buffer = np.concatenate([buffer[512:], rng.normal(size=512)])
    peaks.append(np.abs(np.fft.rfft(buffer)).max())
print(f"{np.mean(peaks):.4f}")
