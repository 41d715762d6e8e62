"""Each call has the same arguments, and draws another sample."""

import numpy as np

np.random.seed(2)


def resampled_median(values):
    return np.median(np.random.choice(values, len(values)))


heights = np.random.lognormal(0, 0.3, 40_000)
medians = [resampled_median(heights) for _ in range(900)]
print(np.round(np.percentile(medians, [2.5, 97.5]), 5))
