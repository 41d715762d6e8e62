"""Schnabel estimate of a seal colony from tagging surveys, allowing for tag loss."""

import random

COLONY = 30_000


def survey(rng, tagged, catch):
    recaptures = 0
    for seal in rng.sample(range(COLONY), catch):  # slow: linear-search
        if seal in tagged:  # slow: linear-search
            recaptures += 1
        else:
            tagged.append(seal)
    return recaptures


rng = random.Random(310)
tagged = []
numerator = denominator = 0
for _ in range(32):
    numerator += 900 * len(tagged)
    denominator += survey(rng, tagged, 900)
    del tagged[:60]
print(f"{len(tagged)} carry tags, estimated colony {numerator / denominator:.1f}")
