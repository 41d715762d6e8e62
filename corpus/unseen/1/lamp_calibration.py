"""Correct a night of stellar spectra for the response of the spectrograph."""

import os
import tempfile

import numpy as np


def write_response(path):
    wavelength = np.linspace(380, 900, 12_000)
    response = 0.2 + np.exp(-(((wavelength - 620) / 170) ** 2))
    np.savetxt(path, np.column_stack([wavelength, response]), header="nm response")


def calibrate(wavelength, counts, response_file):
    table = np.loadtxt(response_file)  # slow: repeated-read
    return counts / np.interp(wavelength, table[:, 0], table[:, 1])


rng = np.random.default_rng(27)
pixels = np.linspace(400, 850, 1024)
with tempfile.TemporaryDirectory() as night:
    response_file = os.path.join(night, "response.txt")
    write_response(response_file)
    colours = []
    for _star in range(170):  # slow: repeated-read
        counts = rng.poisson(900 * (pixels / 600) ** rng.normal(0, 1))
        flux = calibrate(pixels, counts, response_file)  # slow: repeated-read
        colours.append(-2.5 * np.log10(flux[:300].sum() / flux[-300:].sum()))
print(f"colour {np.mean(colours):.5f} +- {np.std(colours):.5f}")
