"""An exponential moving average of simulated prices, on a GPU if there is one."""

import torch

DAYS, PATHS, LOOKBACK = 500, 1000, 90
device = "cuda" if torch.cuda.is_available() else "cpu"


def simulate_prices(drift=0.05, volatility=0.2, dt=1 / 252):
    """Geometric Brownian motion, as time by paths."""
    noise = torch.randn(DAYS, PATHS, dtype=torch.float64)
    steps = (drift - volatility**2 / 2) * dt + volatility * dt**0.5 * noise
    return 100 * torch.exp(torch.cumsum(steps, dim=0))


def moving_average(x, lookback):
    a = 2 / (lookback + 1)
    ema = torch.empty_like(x)
    for path in range(x.shape[1]):
        ema[0, path] = x[0, path]
        for t in range(1, x.shape[0]):
            ema[t, path] = ema[t - 1, path] + a * (x[t, path] - ema[t - 1, path])
    return ema


torch.manual_seed(1)
prices = simulate_prices().to(device)
smooth = moving_average(prices, LOOKBACK)
print(f"mean of the last day's averages: {smooth[-1].mean():.6f}")
