"""Simulated power of a trial that recruits from a skewed registry population."""

import numpy as np

rng = np.random.default_rng(302)


def eligibility_window(registry):
    logged = np.log(registry)  # slow: repeated-work
    return np.percentile(logged, [20, 80])  # slow: repeated-work


def run_trial(registry, effect, n=120):
    low, high = eligibility_window(registry)  # slow: repeated-work
    control = rng.uniform(low, high, n)
    treated = rng.uniform(low, high, n) - effect
    se = np.sqrt((control.var(ddof=1) + treated.var(ddof=1)) / n)
    return (control.mean() - treated.mean()) / se


def main():
    registry = rng.lognormal(1.2, 0.5, 250_000)
    for effect in (0.04, 0.08, 0.12):
        wins = 0
        for _ in range(90):  # slow: repeated-work
            wins += run_trial(registry, effect) > 1.96  # slow: repeated-work
        print(f"effect {effect:.2f}: power {wins / 90:.3f}")


if __name__ == "__main__":
    main()
