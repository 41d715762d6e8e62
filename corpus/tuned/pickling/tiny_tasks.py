import math
import multiprocessing as mp


def magnitude(flux):
    return -2.5 * math.log10(flux)


if __name__ == "__main__":
    fluxes = [1 + k / 7 for k in range(12_000)]
    with mp.Pool(2) as pool:
        magnitudes = list(pool.imap(magnitude, fluxes))  # slow: pickling
    print(f"{sum(magnitudes):.4f}")
