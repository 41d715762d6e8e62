"""Anneal the placement of aluminium on a ring of framework sites."""

import copy
import math
import random

SITES = 160


def penalty(framework: list[dict], site: int) -> int:
    here = framework[site]
    return sum(here["element"] == framework[n]["element"] == "Al" for n in here["bonds"])


rand = random.Random(426)
framework = [
    {"element": "Al" if n < 50 else "Si", "bonds": [(n + d) % SITES for d in (-7, -1, 1, 7)]}
    for n in range(SITES)
]

for move in range(2500):  # slow: hot-line
    a, b = rand.sample(range(SITES), 2)
    trial = copy.deepcopy(framework)  # slow: hot-line
    trial[a]["element"], trial[b]["element"] = trial[b]["element"], trial[a]["element"]
    change = sum(penalty(trial, s) - penalty(framework, s) for s in (a, b))
    if rand.random() < math.exp(-change * (0.5 + move / 900)):
        framework = trial

print("Al-O-Al links:", sum(penalty(framework, s) for s in range(SITES)) // 2)
