"""Bond energy of bead-spring chains at several stretches."""

import torch
from forcefield import BeadSpring

torch.manual_seed(0)
steps = torch.randn(7000, 2, dtype=torch.float64)
chain = torch.cumsum(steps / steps.norm(dim=1, keepdim=True), dim=0)
field = BeadSpring(stiffness=30.0, rest=0.97)

for stretch in (0.95, 1.0, 1.05, 1.1):
    energy = field.energy(chain * stretch)  # slow: tiny-ops
    print(f"stretch {stretch:.2f}: {energy.item():.4f} kT")
