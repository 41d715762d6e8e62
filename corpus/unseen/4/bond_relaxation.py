"""Relax a harmonic chain of beads by gradient descent."""

import torch
from torch import nn


class Chain(nn.Module):
    def __init__(self, beads: int) -> None:
        super().__init__()
        self.x = nn.Parameter(torch.arange(beads) + 0.3 * torch.randn(beads))
        self.stiffness = 1 + torch.rand(beads - 1)

    def forward(self) -> torch.Tensor:
        energy = torch.zeros(())
        for n, k in enumerate(self.stiffness):  # slow: tiny-ops
            stretch = self.x[n + 1] - self.x[n] - 1.0  # slow: tiny-ops
            energy = energy + 0.5 * k * stretch**2  # slow: tiny-ops
        return energy


torch.manual_seed(425)
chain = Chain(400)
for _ in range(42):  # slow: tiny-ops
    (force,) = torch.autograd.grad(chain(), chain.x)  # slow: tiny-ops
    chain.x.data -= 0.1 * force
print(f"residual energy {chain().item():.6f}")
