"""The list that is searched is short."""

import random

STOPS = ["TAA", "TAG", "TGA"]

random.seed(5)
genome = "".join(random.choices("ACGT", k=2_400_000))
stops = sum(genome[at : at + 3] in STOPS for at in range(len(genome) - 2))
print(stops)
