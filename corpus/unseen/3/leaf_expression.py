"""Drought-responsive genes in a replicated leaf experiment."""

import numpy as np
from scipy import stats


def experiment(genes, replicates):
    rng = np.random.default_rng(325)
    watered = rng.normal(8, 1, (genes, replicates))
    drought = rng.normal(8, 1, (genes, replicates))
    drought[: genes // 10] += 2.2
    return watered, drought


watered, drought = experiment(2600, 8)
pvalues = np.ones(len(watered))
for g in range(len(watered)):  # slow: tiny-calls
    pvalues[g] = stats.ttest_ind(watered[g], drought[g]).pvalue  # slow: tiny-calls

adjusted = stats.false_discovery_control(pvalues)
print(f"{(adjusted < 0.05).sum()} genes at 5% FDR, smallest p {pvalues.min():.3e}")
