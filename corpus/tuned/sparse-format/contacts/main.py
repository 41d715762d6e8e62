import numpy as np
from network import Network

rng = np.random.default_rng(5)
village = Network(2000)
for a, b in rng.integers(0, 2000, (8000, 2)):  # slow: sparse-format
    village.meet(a, b)
print(village.contacts.nnz, village.degrees().max())
