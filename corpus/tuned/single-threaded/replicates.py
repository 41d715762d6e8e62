import numpy as np

rng = np.random.default_rng(5)
medians = []
for _ in range(60):  # slow: single-threaded
    sample = rng.gamma(2, size=300_000)  # slow: hot-line
    medians.append(np.median(sample))  # slow: hot-line
print(f"{np.mean(medians):.4f}")
