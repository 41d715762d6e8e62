"""Steady groundwater heads around a pumping well."""

import numpy as np
from grid import conductance_matrix
from scipy.sparse.linalg import spsolve

SIDE = 42

rng = np.random.default_rng(316)
transmissivity = rng.lognormal(0, 0.6, SIDE * SIDE)
matrix = conductance_matrix(transmissivity, SIDE)
recharge = np.full(SIDE * SIDE, 1e-3)
recharge[SIDE * SIDE // 2 + SIDE // 2] = -2.0
head = spsolve(matrix, recharge)
print(f"drawdown {head.min():.5f} m, mean head {head.mean():.5f} m")
