"""Records the spike times of a noisy population."""

import numpy as np
from recorder import Recorder

rng = np.random.default_rng(5)
recorder = Recorder()
for step in range(4000):
    recorder.add(step + rng.random(200))
print(recorder.times.size, f"{np.diff(np.sort(recorder.times)).max():.6f}")
