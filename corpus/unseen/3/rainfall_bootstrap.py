"""Bootstrap interval for the extreme quantile of hourly rainfall."""

import numpy as np


def return_level(sample):
    return np.quantile(sample, 0.999)


def main():
    rng = np.random.default_rng(336)
    rain = rng.gamma(0.4, 3.0, 300_000)
    levels = []
    for _ in range(320):
        levels.append(return_level(rng.choice(rain, rain.size)))
    low, high = np.percentile(np.array(levels), [2.5, 97.5])
    print(f"{return_level(rain):.3f} mm ({low:.3f} to {high:.3f})")


if __name__ == "__main__":
    main()
