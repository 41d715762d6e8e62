import math

from scipy import stats


class Survey:
    def __init__(self, counts, background):
        self.counts = counts
        self.background = background

    def surprise(self):
        total = 0.0
        for count, expected in zip(self.counts, self.background):  # slow: tiny-calls
            tail = stats.poisson.sf(count - 1, expected)  # slow: tiny-calls
            total -= math.log(tail)
        return total
