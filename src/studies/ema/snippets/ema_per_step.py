import torch


def ema(x, lookback):
    """x is time by paths. One launch for each time step, over all the paths."""
    a = 2 / (lookback + 1)
    out = torch.empty_like(x)
    out[0] = x[0]
    for t in range(1, len(x)):
        torch.lerp(out[t - 1], x[t], a, out=out[t])
    return out
