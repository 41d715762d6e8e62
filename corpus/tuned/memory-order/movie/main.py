"""Frames of a fading fluorescent sample, and their brightness."""

import numpy
from stack import Movie

movie = Movie(384, 384, 64)
scene = numpy.random.default_rng(4).random((384, 384))
for rate in (0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08):
    movie.expose(scene, rate)
    print(f"{rate} {movie.frames[0, 0].sum():.5f}")
