"""A spectrum as the sum of Lorentzian lines."""

import numpy


def spectrum(grid, centres, strengths, width):
    detuning = (grid[:, None] - centres[None, :]) / width  # slow: temporaries
    # Each line has unit height.
    profile = 1.0 / (1.0 + detuning**2)  # slow: temporaries
    return numpy.sum(strengths * profile, axis=1)  # slow: temporaries


rng = numpy.random.default_rng(5)
grid = numpy.linspace(0, 100, 5000)
centres, strengths = rng.uniform(0, 100, 3000), rng.exponential(size=3000)
for width in (0.05, 0.1, 0.2, 0.4, 0.8):
    print(width, f"{spectrum(grid, centres, strengths, width).max():.4f}")
