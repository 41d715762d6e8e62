import math

from scipy import stats


class Survey:
    def __init__(self, counts, background):
        self.counts = counts
        self.background = background

    def surprise(self):
        total = 0.0
        for count in self.counts:  # slow: tiny-calls
            tail = stats.poisson.sf(count - 1, self.background)  # slow: tiny-calls
            total -= math.log(tail)
        return total
