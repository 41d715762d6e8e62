"""Differential expression between treated and control cultures."""

import numpy as np
from scipy import stats

GENES, REPLICATES = 2600, 8
rng = np.random.default_rng(44)

baseline = rng.normal(8, 2, (GENES, 1))
control = baseline + rng.normal(0, 0.5, (GENES, REPLICATES))
treated = baseline + rng.normal(0, 0.5, (GENES, REPLICATES))
treated[:150] += 1.2

p_values = np.ones(GENES)
for gene in range(GENES):  # slow: tiny-calls
    test = stats.ttest_ind(treated[gene], control[gene], equal_var=False)  # slow: tiny-calls
    p_values[gene] = test.pvalue

adjusted = stats.false_discovery_control(p_values)
hits = np.flatnonzero(adjusted < 0.05)
print(f"{hits.size} hits, {np.sum(hits < 150)} true, smallest p {p_values.min():.3e}")
