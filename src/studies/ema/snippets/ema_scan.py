def ema(x, lookback):
    """x is time by paths. Each round doubles how far back every element has looked."""
    a = 2 / (lookback + 1)
    out = a * x
    out[0] = x[0]
    shift = 1
    while shift < len(x):
        out[shift:] += (1 - a) ** shift * out[:-shift]
        shift *= 2
    return out
