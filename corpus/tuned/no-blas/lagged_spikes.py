import numpy as np

rng = np.random.default_rng(1)
spikes = (rng.random((260, 6000)) < 0.05).astype(np.int16)
peaks = {
    lag: int(np.matmul(spikes[:, lag:], spikes[:, :-lag].T).max())  # slow: no-blas
    for lag in range(1, 5)
}
print(peaks)
