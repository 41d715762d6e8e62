"""Writes this folder's files, which h5wasm cannot. It needs HDF5 2, for the newest format."""

import gzip
from pathlib import Path

import h5py
import numpy as np


def fill(f: h5py.File) -> None:
    def virtual(name, shape, parts):
        layout = h5py.VirtualLayout(shape, "f4")
        for place, source in parts:
            layout[place] = source
        f.create_virtual_dataset(f"virtual/{name}", layout)

    def source(name, shape, **layout):
        return h5py.VirtualSource(f.create_dataset(name, data=np.ones(shape, "f4"), **layout))

    frames = {"chunks": (1, 64, 96), "compression": "gzip"}
    runs = [source(f"run{n}", (25, 64, 96), **frames) for n in range(2)]
    virtual("stacked", (50, 64, 96), [(np.s_[:25], runs[0]), (np.s_[25:], runs[1])])
    virtual("beside", (25, 2, 64, 96), [(np.s_[:, n], runs[n]) for n in range(2)])
    virtual("in turn", (50, 64, 96), [(np.s_[n::2], runs[n]) for n in range(2)])
    virtual("mixed", (2, 50), [(0, source("a", 50)), (1, source("b", 50, chunks=(5,)))])
    virtual("circle", (2, 5), [(0, h5py.VirtualSource(".", "virtual/circle", (2, 5))[1])])
    part = h5py.VirtualSource("part.h5", "trace", (2, 40_000))
    virtual("outside", (2, 40_000), [(n, part[1 - n]) for n in range(2)])
    virtual("above", (2, 40_000), [(..., h5py.VirtualSource("../part.h5", "trace", (2, 40_000)))])


for libver in ("earliest", "latest"):
    with h5py.File(libver, "w", driver="core", backing_store=False, libver=libver) as f:
        fill(f)
        f.flush()
        image = f.id.get_file_image()
    Path(__file__).with_name(f"{libver}.h5.gz").write_bytes(gzip.compress(image, mtime=0))
