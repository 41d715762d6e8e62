"""The first case's model in msprime: the peer of the power study's checks and benchmark."""

import msprime
import numpy as np

POPULATIONS = ["P1", "P2", "P3", "O"]


def replicates(count, gamma, time_unit, length=1e6, haplotypes=100, seed=1):
    """Tree sequences with a new site for each mutation."""
    demography = msprime.Demography()
    for name in POPULATIONS:
        demography.add_population(name=name, initial_size=10_000)
    moves = [("P2", "P3", gamma), ("P2", "P1", 1), ("P3", "P1", 1), ("P1", "O", 1)]
    for units, (source, dest, share) in enumerate(moves, start=1):
        demography.add_mass_migration(units * time_unit, source=source, dest=dest, proportion=share)
    ancestries = msprime.sim_ancestry(
        dict.fromkeys(POPULATIONS, haplotypes // 2),
        demography=demography,
        sequence_length=length,
        recombination_rate=7e-9,
        discrete_genome=False,
        num_replicates=count,
        random_seed=seed,
    )
    for number, ancestry in enumerate(ancestries, start=1):
        yield msprime.sim_mutations(
            ancestry,
            rate=1e-8,
            model="binary",
            discrete_genome=False,
            random_seed=1_000_000 * seed + number,
        )


def columns(haplotypes=100):
    return [np.arange(p * haplotypes, (p + 1) * haplotypes) for p in range(4)]
