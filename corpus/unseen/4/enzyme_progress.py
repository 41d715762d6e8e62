"""Metropolis fit of the scale and baseline of an enzyme progress curve."""

import numpy as np
from scipy.integrate import solve_ivp

TIMES = np.linspace(0, 60, 80)


def progress(vmax: float, km: float) -> np.ndarray:
    def rate(_, s):
        return -vmax * s / (km + s)

    run = solve_ivp(rate, (0, 60), [10.0], t_eval=TIMES, rtol=1e-8)  # slow: repeated-work
    return 10.0 - run.y[0]


def log_likelihood(theta: np.ndarray, absorbance: np.ndarray) -> float:
    model = theta[0] * progress(0.45, 2.2) + theta[1]  # slow: repeated-work
    return -0.5 * np.sum((absorbance - model) ** 2) / 0.02**2


gen = np.random.default_rng(403)
observed = 0.11 * progress(0.45, 2.2) + 0.05 + gen.normal(0, 0.02, TIMES.size)
chain = [np.array([0.1, 0.0])]
current = log_likelihood(chain[0], observed)
while len(chain) < 600:  # slow: repeated-work
    proposal = chain[-1] + gen.normal(0, [0.001, 0.006])
    trial = log_likelihood(proposal, observed)  # slow: repeated-work
    accept = np.log(gen.random()) < trial - current
    chain.append(proposal if accept else chain[-1])
    current = trial if accept else current
print("posterior mean", np.mean(chain[200:], axis=0).round(5))
