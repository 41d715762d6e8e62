import numpy as np


def power(null, alternative, rate=0.05, lower_tail=False):
    """Use `lower_tail` for D3 and RNDmin. An undefined value (NaN) detects nothing."""
    sign = -1 if lower_tail else 1
    null = np.nan_to_num(sign * np.asarray(null, float), nan=-np.inf)
    rank = int(rate * (len(null) + 1) + 1e-9)
    if rank < 1 or np.isfinite(null).mean() < 0.9:
        raise ValueError("too few defined null values for this rate")
    cutoff = np.sort(null)[-rank]
    detected = sign * np.asarray(alternative, float) > cutoff
    if cutoff == null.max() and np.sum(null == cutoff) > 1 and not detected.any():
        raise ValueError("no cut-off exists at this rate: the null ties at its extreme")
    return np.mean(detected)
