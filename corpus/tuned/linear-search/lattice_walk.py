"""The number of different sites that a random walk visits."""

import random

MOVES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def sites_visited(steps):
    visited = []
    x = y = z = 0
    while steps > 0:
        dx, dy, dz = random.choice(MOVES)
        x, y, z = x + dx, y + dy, z + dz
        if (x, y, z) not in visited:  # slow: linear-search
            visited.append((x, y, z))
        steps -= 1
    return len(visited)


random.seed(9)
print(sites_visited(11_000))
