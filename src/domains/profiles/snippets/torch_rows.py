import torch


def moving_average(x, a):
    """x: time x paths. Only time is a loop; all paths go into each operator."""
    out = x.clone()
    for t in range(1, len(x)):
        torch.lerp(out[t - 1], x[t], a, out=out[t])
    return out
