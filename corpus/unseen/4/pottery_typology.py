"""Tally excavated sherds against a museum's type series."""

import itertools as it
import random
from typing import NamedTuple


class Sherd(NamedTuple):
    ware: str
    grams: float


rand = random.Random(409)
series = ["-".join(code) for code in it.product("ABCDEFGHJKLM", "0123456789", "abcdefghij", "xyz")]
finds = [Sherd(rand.choice(series), rand.lognormvariate(2.5, 0.8)) for _ in range(50_000)]

mass = [0.0] * len(series)
for sherd in finds:  # slow: linear-search
    mass[series.index(sherd.ware)] += sherd.grams  # slow: linear-search

heaviest = max(range(len(series)), key=mass.__getitem__)
print(f"heaviest type {series[heaviest]}: {mass[heaviest]:.2f} g of {sum(mass):.1f} g")
