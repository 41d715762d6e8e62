import numpy as np


def cost(table):
    # Before: table.iterrows(), table.apply(..., axis=1), or table.loc[i, ...] in a loop
    full = table["price"] * table["count"]
    return np.where(table["count"] > 10, 0.9 * full, full)  # in place of if and else
