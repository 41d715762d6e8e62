"""Rings of contacts around an index case."""

from random import Random

POPULATION = 9000


def contact_network(rand: Random) -> dict[int, list[int]]:
    return {person: rand.sample(range(POPULATION), 5) for person in range(POPULATION)}


def trace(contacts: dict[int, list[int]], index_case: int) -> dict[int, int]:
    notified = [index_case]
    ring = {index_case: 0}
    for person in notified:  # slow: linear-search
        for other in contacts[person]:  # slow: linear-search
            if other not in notified:  # slow: linear-search
                notified.append(other)
                ring[other] = ring[person] + 1
    return ring


rings = trace(contact_network(Random(410)), 0)
print(f"{len(rings)} notified, mean ring {sum(rings.values()) / len(rings):.5f}")
