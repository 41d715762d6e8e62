import h5py
import numpy as np

with h5py.File("stack.h5", "w") as out:
    frames = np.random.default_rng(0).integers(0, 16, (60, 256, 256), dtype=np.uint16)
    out.create_dataset("frames", data=frames, chunks=(1, 256, 256), compression="gzip")

with h5py.File("stack.h5", "r") as f:
    power = [np.abs(np.fft.fft2(f["frames"][t])).mean() for t in range(60)]
print(f"{np.mean(power):.3f}")
