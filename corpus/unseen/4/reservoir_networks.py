"""Lyapunov exponents of random recurrent networks around the edge of chaos."""

import joblib
import numpy as np

UNITS, DIRECTIONS, STEPS = 240, 80, 40


def lyapunov(gain: float, seed: int) -> float:
    gen = np.random.default_rng(seed)
    coupling = gen.normal(0, gain / UNITS**0.5, (UNITS, UNITS))
    state, frame = gen.normal(size=UNITS), np.eye(UNITS, DIRECTIONS)
    growth = np.zeros(DIRECTIONS)
    for _ in range(STEPS):  # slow: oversubscribed
        state = np.tanh(coupling @ state)  # slow: oversubscribed
        tangent = (1 - state**2)[:, None] * (coupling @ frame)  # slow: oversubscribed
        frame, stretch = np.linalg.qr(tangent)  # slow: oversubscribed
        growth += np.log(np.abs(stretch.diagonal()))
    return float(growth.max() / STEPS)


if __name__ == "__main__":
    tasks = (joblib.delayed(lyapunov)(g, s) for s, g in enumerate(np.linspace(0.8, 2.4, 8)))
    exponents = joblib.Parallel(n_jobs=4, backend="multiprocessing")(tasks)  # slow: oversubscribed
    print(np.round(exponents, 4))
