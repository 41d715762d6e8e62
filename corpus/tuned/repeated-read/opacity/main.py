"""The optical depth through layers of three gases."""

import json
import random

from tables import cross_section

random.seed(2)
GASES = ["water", "methane", "ozone"]
for gas in GASES:
    with open(f"{gas}.json", "w") as out:
        json.dump({str(line): random.random() for line in range(6000)}, out)

depth = sum(cross_section(gas, 40 * layer) * 0.98**layer for layer in range(100) for gas in GASES)
print(f"{depth:.6f}")
