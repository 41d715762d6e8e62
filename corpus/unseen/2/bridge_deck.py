"""Deflection of a prestressed deck under a lorry crossing it."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

LENGTH, WIDTH = 900, 110


def second_difference(n: int):
    return sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(n, n))


rng = np.random.default_rng(135)
bedding = sparse.diags_array(rng.uniform(0, 1e-3, LENGTH * WIDTH))
stiffness = sparse.kronsum(second_difference(WIDTH), second_difference(LENGTH)) + bedding
deck = splu(stiffness.tocsc(), permc_spec="MMD_AT_PLUS_A")

sag = []
for axle in range(20, LENGTH - 20, 12):
    load = np.zeros((LENGTH, WIDTH))
    load[axle : axle + 6, 40:48] = 0.1
    sag.append(deck.solve(load.ravel()).max())
print(f"largest deflection {max(sag):.5f} mm over {len(sag)} positions")
