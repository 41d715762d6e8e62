"""One file is read in each round, after it has been written anew."""

import numpy as np

np.save("state.npy", np.random.default_rng(7).random((500, 500)))
for _ in range(60):
    state = np.load("state.npy")
    spectrum = np.fft.rfft2(state)
    spectrum[1:] *= 0.99
    np.save("state.npy", np.fft.irfft2(spectrum))
print(f"{np.load('state.npy').std():.6f}")
