"""Powder pattern accumulated from a stack of detector frames."""

import tempfile

import h5py
import numpy as np

rng = np.random.default_rng(337)
yy, xx = np.indices((512, 512)) - 256
ring = np.hypot(xx, yy).astype(int).ravel()
expected = (3 + 20 * np.exp(-((ring - 140) ** 2) / 18)).reshape(512, 512)

with tempfile.TemporaryDirectory() as folder, h5py.File(f"{folder}/scan.h5", "w") as f:
    frames = f.create_dataset(
        "frames", (70, 512, 512), "u2", chunks=(1, 512, 512), compression="lzf"
    )
    for k in range(len(frames)):
        frames[k] = rng.poisson(expected)
    pattern = np.zeros(ring.max() + 1)
    for k in range(len(frames)):
        pattern += np.bincount(ring, frames[k].ravel())

pattern /= np.bincount(ring)
print(f"strongest ring at {pattern.argmax()} px, {pattern.max():.3f} counts")
