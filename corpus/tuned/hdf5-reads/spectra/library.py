import h5py
import numpy as np


def write_library(path, count, bands):
    spectra = np.add.outer(np.arange(count) % 7, np.arange(bands) % 97).astype(float)
    with h5py.File(path, "w") as f:
        f.create_dataset("spectra", data=spectra, chunks=spectra.shape, compression="gzip")


class SpectralLibrary:
    def __init__(self, path):
        self.file = h5py.File(path, "r")
        self.spectra = self.file["spectra"]

    def normalised(self, k):
        spectrum = self.spectra[k]  # slow: hdf5-reads
        spectrum /= spectrum.sum()
        return spectrum
