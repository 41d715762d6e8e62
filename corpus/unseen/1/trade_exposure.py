"""Second-round exposure between firms, from a ledger kept in cents."""

import numpy as np

N_FIRMS = 900
rng = np.random.default_rng(33)

invoices = rng.integers(1_000_000, 90_000_000, (N_FIRMS, N_FIRMS))
invoices *= rng.random((N_FIRMS, N_FIRMS)) < 0.6
np.fill_diagonal(invoices, 0)


def second_round(ledger):
    return ledger @ ledger  # slow: no-blas


for quarter in range(1, 3):
    exposure = second_round(invoices)  # slow: no-blas
    source, sink = np.unravel_index(exposure.argmax(), exposure.shape)
    audit = int((exposure % 9973).sum())
    print(f"Q{quarter}: {source}->{sink} carries {exposure[source, sink]}, audit sum {audit}")
    invoices = invoices + invoices // 25
