"""Colonisation of a patchy meadow by wind-blown seeds."""

from random import Random

FERTILE = ["loam", "silt", "peat"]
SIDE = 200


def spread(rand: Random, soil: list[list[str]], years: int) -> set[tuple[int, int]]:
    plants = {(SIDE // 2, SIDE // 2)}
    for _ in range(years):
        for x, y in sorted(plants):
            u = round(x + rand.gauss(0, 4)) % SIDE
            v = round(y + rand.gauss(0, 4)) % SIDE
            if soil[u][v] in FERTILE and (u, v) not in plants:
                plants.add((u, v))
    return plants


rand = Random(435)
soil = [rand.choices([*FERTILE, "rock", "sand"], k=SIDE) for _ in range(SIDE)]
print(f"{len(spread(rand, soil, 72))} cells colonised")
