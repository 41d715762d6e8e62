import numpy as np
from regression import WeightedFit

rng = np.random.default_rng(11)
for plot in range(24):
    design = rng.normal(size=(3000, 12))
    fit = WeightedFit(design, rng.uniform(0.5, 2.0, len(design)))
    print(plot, f"{fit.leverages().max():.6f}")
