"""Columns are taken against the strides, but the time goes to sorting them."""

import numpy as np

expression = np.random.default_rng(8).random((60_000, 100))
top = [np.argsort(expression[:, gene], kind="stable")[-1] for gene in range(100)]
print(sum(top))
