import h5py as h5
import numpy as np

with h5.File("run.h5", "w") as out:
    out["particles/all/position"] = np.random.default_rng(3).normal(size=(10_000, 20, 3))


def radii(trajectory, steps):
    result = np.empty(steps)
    for t in range(steps):
        xyz = trajectory["particles"]["all"]["position"][t]  # slow: hdf5-lookups
        result[t] = np.abs(xyz).max()
    return result


trajectory = h5.File("run.h5", "r")
print(f"{radii(trajectory, 10_000).mean():.6f}")
trajectory.close()
