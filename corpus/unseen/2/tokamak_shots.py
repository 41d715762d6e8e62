"""Stored energy through a plasma discharge, from archived diagnostics."""

from os.path import join
from tempfile import TemporaryDirectory

import numpy as np
from h5py import File

SAMPLES = 170_000


def archive(name: str) -> None:
    rng = np.random.default_rng(121)
    envelope = np.sin(np.linspace(0, np.pi, SAMPLES)) ** 2
    with File(name, "w") as shot:
        shot["density"] = 5 * envelope + 0.1 * rng.random(SAMPLES)
        shot["temperature"] = 3 * envelope + 0.1 * rng.random(SAMPLES)


def stored_energy(name: str) -> list[float]:
    with File(name) as shot:
        ne, te = shot["density"], shot["temperature"]
        return [0.048 * ne[k] * te[k] for k in range(SAMPLES)]  # slow: hdf5-reads


with TemporaryDirectory() as scratch:
    archive(join(scratch, "shot.h5"))
    energy = stored_energy(join(scratch, "shot.h5"))
print(f"peak {max(energy):.5f} MJ at sample {np.argmax(energy)}")
