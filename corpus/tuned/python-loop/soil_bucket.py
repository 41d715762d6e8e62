"""A bucket model of soil moisture, driven by hourly rain."""

import numpy as np


class Bucket:
    def __init__(self, capacity, drainage):
        self.capacity = capacity
        self.drainage = drainage
        self.storage = 0.5 * capacity

    def run(self, rain):
        runoff = np.zeros(len(rain))
        hour = 0
        while hour < len(rain):  # slow: python-loop
            self.storage += rain[hour] - self.drainage * self.storage  # slow: python-loop
            if self.storage > self.capacity:
                runoff[hour] = self.storage - self.capacity
                self.storage = self.capacity
            hour += 1
        return runoff


bucket = Bucket(capacity=120.0, drainage=0.004)
rain = np.random.default_rng(3).exponential(0.5, 2_500_000)
print(f"runoff {bucket.run(rain).sum():.3f} mm, left {bucket.storage:.3f} mm")
