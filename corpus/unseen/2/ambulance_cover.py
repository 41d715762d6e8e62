"""Response times to emergency calls on a street grid."""

import heapq
from random import Random

SIDE = 36
rng = Random(102)
delay = {(x, y): rng.uniform(0.2, 1.0) for x in range(SIDE) for y in range(SIDE)}
dispatches = dict.fromkeys([(4, 4), (30, 8), (17, 29)], 0)


def dispatch_from(depot):
    dispatches[depot] += 1
    minutes = {}
    queue = [(0.0, depot)]
    while queue:  # slow: repeated-work
        t, (x, y) = heapq.heappop(queue)  # slow: repeated-work
        if (x, y) in minutes:
            continue
        minutes[x, y] = t
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):  # slow: repeated-work
            if step in delay and step not in minutes:  # slow: repeated-work
                heapq.heappush(queue, (t + delay[step], step))  # slow: repeated-work
    return minutes


waits = []
while len(waits) < 480:  # slow: repeated-work
    scene = (rng.randrange(SIDE), rng.randrange(SIDE))
    depot = min(dispatches, key=lambda d: abs(d[0] - scene[0]) + abs(d[1] - scene[1]))
    waits.append(dispatch_from(depot)[scene])  # slow: repeated-work

print(f"mean response {sum(waits) / len(waits):.4f} min; workload {dispatches}")
