"""Spreading of a sand ridge under slope-driven creep."""

from creep import Profile

settings = {"cells": 2500, "seed": 406}

ridge = Profile(**settings)
for season in range(4):
    for _ in range(130):
        ridge.step(0.2)
    print(f"season {season}: crest {ridge.height.max():.6f} m")
