"""Spread of a fire through a partly wooded landscape."""

import random

SIZE = 118
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def burn(wooded, ignition):
    burnt = [ignition]
    front = [ignition]
    hours = 0
    while front:  # slow: linear-search
        ahead = []
        for row, col in front:  # slow: linear-search
            for dr, dc in STEPS:  # slow: linear-search
                cell = ((row + dr) % SIZE, (col + dc) % SIZE)
                if wooded[cell[0]][cell[1]] and cell not in burnt:  # slow: linear-search
                    burnt.append(cell)
                    ahead.append(cell)
        front = ahead
        hours += 1
    return burnt, hours


rng = random.Random(6)
forest = [[rng.random() < 0.72 for _ in range(SIZE)] for _ in range(SIZE)]
scar, duration = burn(forest, (SIZE // 2, SIZE // 2))
print(f"{len(scar)} cells burnt in {duration} h; the last was {scar[-1]}")
