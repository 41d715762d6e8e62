"""Nightly activity pattern from the log of an acoustic bat detector."""

import numpy as np
import pandas as pd


def detector_log(n, seed):
    rng = np.random.default_rng(seed)
    seconds = rng.integers(0, 120, n) * 86400 + rng.normal(23 * 3600, 6000, n).astype(int)
    stamps = np.datetime64("2021-05-01T00:00:00") + np.sort(seconds)
    return pd.DataFrame({"stamp": stamps.astype(str), "khz": rng.normal(46, 6, n)})


def main():
    log = detector_log(5000, seed=7)
    log["time"] = [pd.to_datetime(text) for text in log["stamp"]]  # slow: slow-parse
    pipistrelle = log[log["khz"].between(42, 50)]
    by_hour = pipistrelle.groupby(pipistrelle["time"].dt.hour).size()
    print(f"busiest hour {by_hour.idxmax()} with {by_hour.max()} of {by_hour.sum()} passes")


if __name__ == "__main__":
    main()
