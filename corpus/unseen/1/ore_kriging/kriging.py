import numpy as np
from scipy.spatial.distance import cdist


class Kriger:
    def __init__(self, sites, values, length):
        self.sites = sites
        self.length = length
        self.mean = values.mean()
        self.anomaly = values - self.mean
        self.cov = np.exp(-cdist(sites, sites) / length) + 0.02 * np.eye(len(sites))

    def predict(self, point):
        c0 = np.exp(-np.linalg.norm(self.sites - point, axis=1) / self.length)
        weights = np.linalg.inv(self.cov) @ c0  # slow: explicit-inverse
        return self.mean + weights @ self.anomaly, 1 - weights @ c0
