"""Fraction of stars with a close neighbour in mock clusters."""

from numpy import median, random
from scipy.spatial import KDTree


def plummer(gen: random.Generator, stars: int):
    radius = (gen.uniform(0.001, 0.99, stars) ** (-2 / 3) - 1) ** -0.5
    direction = gen.normal(size=(stars, 3))
    return direction * (radius / (direction**2).sum(axis=1) ** 0.5)[:, None]


def separations(positions):
    return KDTree(positions).query(positions, k=2)[0][:, 1]


if __name__ == "__main__":
    gen = random.default_rng(438)
    for stars in (60_000, 130_000, 240_000):
        gap = separations(plummer(gen, stars))
        print(f"{stars}: median {median(gap):.5f} pc, close {(gap < 0.005).mean():.5f}")
