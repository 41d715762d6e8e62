from numpy.linalg import matrix_power
from numpy.random import default_rng


class FoodWeb:
    def __init__(self, species, connectance, seed):
        self.eats = (default_rng(seed).random((species, species)) < connectance).astype(int)

    def chains(self, links):
        return matrix_power(self.eats, links).sum()  # slow: no-blas
