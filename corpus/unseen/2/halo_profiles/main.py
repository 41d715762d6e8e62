"""Dynamical times of a list of haloes drawn from simulation snapshots."""

import contextlib
import tempfile

import h5py
import numpy as np
from snapshots import Simulation, populate

rng = np.random.default_rng(122)
with contextlib.ExitStack() as stack:
    tmp = stack.enter_context(tempfile.TemporaryDirectory())
    populate(tmp + "/box.hdf5")
    sim = Simulation(stack.enter_context(h5py.File(tmp + "/box.hdf5")))
    haloes = zip(rng.integers(0, 8, 9000), rng.lognormal(5, 1, 9000))
    times = [sim.dynamical_time(s, density) for s, density in haloes]  # slow: hdf5-lookups

print(f"median dynamical time {np.median(times):.6f} Gyr")
