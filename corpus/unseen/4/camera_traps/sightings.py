from datetime import datetime

import numpy as np

SPECIES = ["badger", "fox", "marten", "roe"]


def card_dump(count: int) -> list[str]:
    gen = np.random.default_rng(424)
    stamps = np.datetime64("2019-01-01T00:00:00") + gen.integers(0, 10**8, count)
    pairs = zip(stamps.astype(str).tolist(), gen.choice(SPECIES, count).tolist())
    return [f"{stamp}+0100;{species}" for stamp, species in pairs]


def decode(lines: list[str]):
    for line in lines:  # slow: slow-parse
        stamp, species = line.split(";")
        yield datetime.strptime(stamp, "%Y-%m-%dT%H:%M:%S%z"), species  # slow: slow-parse
