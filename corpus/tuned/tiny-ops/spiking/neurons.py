import torch as th


class Layer:
    def __init__(self, size, leak=0.9):
        self.size = size
        self.leak = leak
        self.voltage = th.zeros(size, dtype=th.float64)
        self.spikes = th.zeros(size, dtype=th.int64)

    def step(self, current):
        for k in range(self.size):  # slow: tiny-ops
            self.voltage[k] = self.leak * self.voltage[k] + current[k]  # slow: tiny-ops
            if self.voltage[k] > 1.0:
                self.spikes[k] += 1
                self.voltage[k] = 0.0
