"""The power in each channel of a recording, at several gains."""

import numpy as np

samples = np.random.default_rng(0).random((24_000, 512))
for gain in np.linspace(0.5, 2.0, 8):
    power = []
    for channel in range(samples.shape[1]):  # slow: memory-order
        signal = gain * samples[:, channel]  # slow: memory-order
        power.append(np.square(signal).mean())
    print(f"{gain:.2f} {max(power):.3f}")
