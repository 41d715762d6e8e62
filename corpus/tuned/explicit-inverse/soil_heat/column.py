import numpy as np
from numpy import linalg as la


class Column:
    def __init__(self, cells, diffusivity):
        laplacian = np.eye(cells, k=1) + np.eye(cells, k=-1) - 2 * np.eye(cells)
        self.system = np.eye(cells) - diffusivity * laplacian
        self.temperature = np.full(cells, 8.0)

    def step(self, surface):
        self.temperature[0] = surface
        self.temperature = la.solve(self.system, self.temperature)  # slow: explicit-inverse
