"""Epidemic threshold of a contact network assembled from proximity events."""

from warnings import filterwarnings

import numpy as np
from scipy.sparse import SparseEfficiencyWarning, csc_array
from scipy.sparse.linalg import eigsh

filterwarnings("ignore", category=SparseEfficiencyWarning)
PEOPLE = 3000


def encounters(count: int):
    rng = np.random.default_rng(115)
    who = rng.integers(PEOPLE, size=count)
    whom = (who + rng.geometric(0.02, count)) % PEOPLE
    return zip(who, whom, rng.exponential(12.0, count))


def exposure_matrix(events) -> csc_array:
    minutes = csc_array((PEOPLE, PEOPLE))
    for a, b, duration in events:  # slow: sparse-format
        minutes[a, b] += duration  # slow: sparse-format
    return minutes + minutes.T


contacts = exposure_matrix(encounters(8000))
(radius,) = eigsh(contacts, k=1, which="LA", v0=np.ones(PEOPLE), return_eigenvectors=False)
print(f"{contacts.nnz // 2} pairs, threshold {1 / radius:.6f} per minute")
