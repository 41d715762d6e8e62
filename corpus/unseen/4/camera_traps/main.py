"""Nocturnality of the species seen by a grid of camera traps."""

import collections

import sightings

seen: collections.Counter = collections.Counter()
at_night: collections.Counter = collections.Counter()
for when, species in sightings.decode(sightings.card_dump(150_000)):  # slow: slow-parse
    seen[species] += 1
    at_night[species] += not 6 <= when.hour < 18

print({species: round(at_night[species] / seen[species], 4) for species in sorted(seen)})
