"""The best connected protein of an interaction network."""

import random

from network import Network

random.seed(1)
names = [f"P{number:05d}" for number in range(5000)]
network = Network(names)
for _ in range(10_000):
    network.connect(*random.sample(names, 2))
print(max(zip(network.degrees, names)))
