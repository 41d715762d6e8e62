"""Water-level deconvolution of teleseismic traces, with a slowly adapting source."""

import numpy as np

rng = np.random.default_rng(301)
NPTS = 4096


def source_spectrum(pilots):
    spectra = np.fft.rfft(pilots * np.hanning(pilots.shape[1]), axis=1)  # slow: repeated-work
    return np.median(np.abs(spectra), axis=0)  # slow: repeated-work


def deconvolve(trace, source, level=0.05):
    floor = np.maximum(source, level * source.max())
    return np.fft.irfft(np.fft.rfft(trace) / floor)


pilots = rng.normal(size=(90, NPTS))
traces = rng.normal(size=(200, NPTS))
traces[:, 700] += 9.0

stack = np.zeros(NPTS)
for k, trace in enumerate(traces):  # slow: repeated-work
    source = source_spectrum(pilots)  # slow: repeated-work
    stack += deconvolve(trace, source)
    if k % 70 == 69:
        pilots[:30] = traces[k - 30 : k]

print(f"conversion at sample {stack.argmax()}, amplitude {stack.max():.6f}")
