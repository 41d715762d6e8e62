"""How an integral converges with the order of its quadrature, over a range of widths."""

import numpy as np
from numpy.polynomial.legendre import leggauss


def integral(sharpness, order):
    nodes, weights = leggauss(order)  # slow: repeated-work
    return weights @ np.exp(-sharpness * nodes**2)


table = [[integral(a, order) for order in (10, 30, 60)] for a in np.linspace(1, 90, 400)]
print(np.round(np.mean(table, axis=0), 8))
