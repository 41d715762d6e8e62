"""Leaky integrate-and-fire neurons under a noisy current."""

import torch as th
from neurons import Layer

th.manual_seed(2)
layer = Layer(200)
for current in 0.3 * th.rand(300, 200, dtype=th.float64):
    layer.step(current)
print(int(layer.spikes.sum()), "spikes")
