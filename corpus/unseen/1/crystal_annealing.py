"""Anneal the site occupancies of a disordered alloy towards measured targets."""

import copy
import math
import random

rng = random.Random(15)
sites = [{"label": f"M{k}", "occupancy": rng.random(), "u_iso": [0.01] * 3} for k in range(120)]
target = [0.5 + 0.4 * math.sin(k / 9) for k in range(len(sites))]

temperature = 0.05
accepted = 0
for _move in range(2400):  # slow: hot-line
    trial = copy.deepcopy(sites)  # slow: hot-line
    k = rng.randrange(len(trial))
    trial[k]["occupancy"] += rng.gauss(0, 0.15)
    before = (sites[k]["occupancy"] - target[k]) ** 2
    after = (trial[k]["occupancy"] - target[k]) ** 2
    if after < before or rng.random() < math.exp((before - after) / temperature):
        sites = trial
        accepted += 1
    temperature *= 0.998

misfit = sum((s["occupancy"] - t) ** 2 for s, t in zip(sites, target))
print(f"accepted {accepted} moves, misfit {misfit:.6f}")
