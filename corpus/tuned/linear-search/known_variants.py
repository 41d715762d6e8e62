"""How many called variants are already in a catalogue."""

import random

random.seed(6)
catalogue = [f"rs{random.randrange(60_000)}" for _ in range(9000)]
called = [f"rs{random.randrange(60_000)}" for _ in range(7000)]

novel = [variant for variant in called if variant not in catalogue]  # slow: linear-search
print(len(novel), "novel of", len(called))
