"""Dynamic time warping between knee-angle traces and a reference walk."""

from numpy import full, inf, linspace, pi, random, sin


def warp_cost(a, b):
    cost = full((a.size + 1, b.size + 1), inf)
    cost[0, 0] = 0.0
    i = 1
    while i <= a.size:  # slow: python-loop
        j = 1
        while j <= b.size:  # slow: python-loop
            best = min(cost[i - 1, j], cost[i, j - 1], cost[i - 1, j - 1])  # slow: python-loop
            cost[i, j] = best + abs(a[i - 1] - b[j - 1])  # slow: python-loop
            j += 1
        i += 1
    return cost[-1, -1] / (a.size + b.size)


def walk(rng, limp):
    phase = linspace(0, 8 * pi, 600)
    return 30 + 28 * sin(phase + limp * sin(phase / 2)) + rng.normal(0, 1, phase.size)


rng = random.default_rng(105)
reference = walk(rng, 0.0)
subjects = {"control": 0.05, "mild": 0.3, "moderate": 0.6, "severe": 1.1}
print({who: round(float(warp_cost(walk(rng, s), reference)), 5) for who, s in subjects.items()})
