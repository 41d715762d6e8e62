"""The Huber loss of a set of predictions."""

import torch

torch.manual_seed(1)
observed = torch.randn(90_000, dtype=torch.float64)
predicted = observed + 0.8 * torch.randn(90_000, dtype=torch.float64)

loss = 0.0
for guess, truth in zip(predicted, observed):  # slow: tiny-ops
    error = torch.abs(guess - truth)
    if error < 1.0:
        loss += 0.5 * error**2  # slow: tiny-ops
    else:
        loss += error - 0.5

print(f"{loss / len(observed):.6f}")
