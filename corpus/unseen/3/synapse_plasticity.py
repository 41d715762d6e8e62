"""Hebbian weight update of a small rate network."""

import torch

torch.manual_seed(327)
PRE, POST, RATE = 90, 60, 0.01


def hebbian(weights, pre, post):
    updated = torch.empty_like(weights)
    for i in range(POST):  # slow: tiny-ops
        for j in range(PRE):  # slow: tiny-ops
            change = post[i] * (pre[j] - post[i] * weights[i, j])  # slow: tiny-ops
            updated[i, j] = weights[i, j] + RATE * change  # slow: tiny-ops
    return updated


weights = 0.1 * torch.randn(POST, PRE)
for stimulus in torch.rand(10, PRE):
    weights = hebbian(weights, stimulus, torch.tanh(weights @ stimulus))
print(f"weight norm {weights.norm():.5f}")
