"""A moving average whose every step takes all the paths at once."""

import torch

torch.set_num_threads(1)
torch.manual_seed(0)
price = torch.full((50_000,), 100.0)
average = price.clone()
for _ in range(1500):
    price *= 1 + 0.01 * torch.randn(50_000)
    average += 0.02 * (price - average)
print(f"{average.mean():.2f}")
