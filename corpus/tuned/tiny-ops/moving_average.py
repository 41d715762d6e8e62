"""An exponential moving average of simulated prices."""

import torch

torch.manual_seed(0)
days, paths, lookback = 400, 250, 90
returns = 0.01 * torch.randn(days, paths, dtype=torch.float64)
prices = 100 * torch.exp(torch.cumsum(returns, dim=0))


def moving_average(x, lookback):
    a = 2 / (lookback + 1)
    ema = torch.empty_like(x)
    for p in range(x.shape[1]):
        ema[0, p] = x[0, p]
        for t in range(1, x.shape[0]):  # slow: tiny-ops
            ema[t, p] = ema[t - 1, p] + a * (x[t, p] - ema[t - 1, p])  # slow: tiny-ops
    return ema


print(f"{moving_average(prices, lookback)[-1].mean():.6f}")
