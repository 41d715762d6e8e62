"""The energy of a few configurations of liquid argon."""

from numpy.random import default_rng
from potential import total_energy

rng = default_rng(11)
for box in (30.0, 34.0, 38.0):
    positions = rng.uniform(0, box, (300, 3))
    energy, contacts = total_energy(positions, cutoff=10.0)
    print(f"box {box}: {energy:.5e} with {contacts} contacts")
