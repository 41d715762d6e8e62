"""How much each pixel of a calcium movie flickers, along one scan line."""

import h5py
import numpy as np

rng = np.random.default_rng(0)
with h5py.File("movie.h5", "w") as out:
    frames = rng.integers(0, 4, (400, 128, 128), dtype=np.uint16)
    out.create_dataset("movie", data=frames, chunks=(1, 128, 128), compression="lzf")

with h5py.File("movie.h5", "r") as f:
    movie = f["movie"]
    flicker = []
    for x in range(24):
        trace = movie[:, 64, x]  # slow: hdf5-reads
        flicker.append(trace.std())

print(f"{np.mean(flicker):.5f}")
