"""Follow tagged seals through seasons of births, losses and beach surveys."""

from random import Random


class Colony:
    def __init__(self, size: int) -> None:
        self.tags = list(range(size))
        self.next_tag = size

    def season(self, rng: Random) -> int:
        confirmed = 0
        for _ in range(3000):  # slow: linear-search
            tag = rng.randrange(self.next_tag)
            if tag in self.tags:  # slow: linear-search
                confirmed += 1
                fate = rng.random()
                if fate < 0.05:
                    self.tags.remove(tag)
                elif fate > 0.9:
                    self.tags.append(self.next_tag)
                    self.next_tag += 1
        return confirmed


rng = Random(110)
colony = Colony(16_000)
sightings = [colony.season(rng) for _ in range(8)]
print("confirmed by season:", sightings, "alive:", len(colony.tags))
