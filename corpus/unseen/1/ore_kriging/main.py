"""Simple kriging of copper grade along a planned drift."""

import numpy as np
from kriging import Kriger

rng = np.random.default_rng(19)
holes = rng.uniform(0, 1000, (420, 2))
grade = 1.2 + 0.4 * np.sin(holes[:, 0] / 150) + rng.normal(0, 0.05, len(holes))
model = Kriger(holes, grade, length=120.0)

estimates = []
for x in np.linspace(50, 950, 110):  # slow: explicit-inverse
    estimates.append(model.predict(np.array([x, 0.4 * x + 200])))  # slow: explicit-inverse

mean, variance = np.array(estimates).T
print(f"mean grade {mean.mean():.5f} %, largest variance {variance.max():.5f}")
