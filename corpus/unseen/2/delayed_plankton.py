"""Plankton patches whose growth responds to crowding some time earlier."""

import numpy

PATCHES, LAG, DT = 96, 40, 0.05


def integrate(rates, duration):
    history = numpy.full((PATCHES, LAG + 1), 0.4)
    t = 0.0
    while t < duration:  # slow: growing-array
        now, then = history[:, -1], history[:, -1 - LAG]
        later = now + DT * (rates * now * (1 - then) + 0.02 * (now.mean() - now))
        history = numpy.concatenate((history, later[:, None]), axis=1)  # slow: growing-array
        t += DT
    return history


def report(history):
    late = history[:, history.shape[1] // 2 :]
    swing = numpy.ptp(late, axis=1)
    print(f"{(swing > 0.5).sum()} patches bloom; mean biomass {late.mean():.6f}")


report(integrate(numpy.random.default_rng(108).uniform(0.5, 1.0, PATCHES), 220.0))
