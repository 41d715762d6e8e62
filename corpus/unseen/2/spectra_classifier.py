"""Train a small network to tell minerals apart by their Raman spectra."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(136)
CHANNELS, MINERALS = 512, 10
templates = torch.randn(MINERALS, CHANNELS)
labels = torch.randint(MINERALS, (4096,))
spectra = 0.15 * templates[labels] + torch.randn(len(labels), CHANNELS)

net = nn.Sequential(nn.Linear(CHANNELS, 512), nn.ReLU(), nn.Linear(512, MINERALS))
for _ in range(20):
    loss = functional.cross_entropy(net(spectra), labels)
    net.zero_grad()
    loss.backward()
    with torch.no_grad():
        for weight in net.parameters():
            weight -= 0.3 * weight.grad

print(f"final loss {loss.item():.4f}")
