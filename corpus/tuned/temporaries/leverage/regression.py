from numpy import diag, linalg


class WeightedFit:
    def __init__(self, design, weights):
        self.design = design * weights[:, None] ** 0.5
        self.covariance = linalg.inv(self.design.T @ self.design)

    def leverages(self):
        hat = self.design @ self.covariance @ self.design.T  # slow: temporaries
        return diag(hat)  # slow: temporaries
