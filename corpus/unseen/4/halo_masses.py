"""Physical masses along the merger histories of simulated haloes."""

import tempfile

import h5py as h5
import numpy as np


class Simulation:
    def __init__(self, handle: h5.File) -> None:
        self.handle = handle

    def mass(self, snapshot: int, halo: int) -> float:
        raw = self.handle[f"snap_{snapshot:03}/haloes/mass"][halo]  # slow: hdf5-lookups
        return raw / self.handle["header"].attrs["hubble"]  # slow: hdf5-lookups

    def growth(self, halo: int) -> float:
        history = [self.mass(snapshot, halo) for snapshot in range(8)]  # slow: hdf5-lookups
        return max(history) / history[0]


gen = np.random.default_rng(422)
with tempfile.TemporaryDirectory() as scratch:
    with h5.File(f"{scratch}/box.hdf5", "w") as box:
        box.create_group("header").attrs["hubble"] = 0.68
        for n, masses in enumerate(gen.lognormal(size=(8, 1000)).cumsum(axis=0)):
            box[f"snap_{n:03}/haloes/mass"] = masses
    with h5.File(f"{scratch}/box.hdf5") as box:
        sim = Simulation(box)
        growth = [sim.growth(halo) for halo in range(1000)]  # slow: hdf5-lookups
print(f"median growth factor {np.median(growth):.5f}")
