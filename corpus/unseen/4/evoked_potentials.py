"""Average the epochs that follow each stimulus in a long recording."""

from contextlib import closing
from tempfile import TemporaryDirectory

import numpy as np
from h5py import File

CHANNELS, SAMPLES, WINDOW = 32, 160_000, 100


def save_session(path: str, gen) -> None:
    signal = gen.integers(-60, 60, (CHANNELS, SAMPLES), dtype=np.int16)
    with File(path, "w") as out:
        out.create_dataset(
            "eeg", data=signal, chunks=(1, SAMPLES), compression="gzip", compression_opts=1
        )


def epochs(path: str, onsets: np.ndarray):
    with closing(File(path)) as session:
        eeg = session["eeg"]
        for onset in onsets:  # slow: hdf5-reads
            yield eeg[:, onset : onset + WINDOW]  # slow: hdf5-reads


gen = np.random.default_rng(421)
onsets = np.sort(gen.integers(0, SAMPLES - WINDOW, 36))
with TemporaryDirectory() as scratch:
    save_session(scratch + "/session.h5", gen)
    erp = np.mean(list(epochs(scratch + "/session.h5", onsets)), axis=0)
print(f"field power peaks at sample {erp.std(axis=0).argmax()}: {erp.std(axis=0).max():.4f}")
