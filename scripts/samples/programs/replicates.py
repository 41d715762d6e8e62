"""Five introgression statistics on replicates with gene flow from P3 into P2."""

import msprime
import numpy as np

REPLICATES, HAPLOTYPES, LENGTH, N = 12, 100, 1_000_000, 100_000


def demography(gamma):
    model = msprime.Demography()
    for name in ("P1", "P2", "P3", "O"):
        model.add_population(name=name, initial_size=10_000)
    model.add_mass_migration(N, source="P2", dest="P3", proportion=gamma)
    model.add_mass_migration(2 * N, source="P1", dest="P2", proportion=1)
    model.add_mass_migration(3 * N, source="P2", dest="P3", proportion=1)
    model.add_mass_migration(4 * N, source="P3", dest="O", proportion=1)
    return model


def simulate(seed):
    """For each population, a matrix of sites by haplotypes."""
    trees = msprime.sim_ancestry(
        [msprime.SampleSet(HAPLOTYPES, name, ploidy=1) for name in ("P1", "P2", "P3", "O")],
        demography=demography(0.1),
        sequence_length=LENGTH,
        recombination_rate=1e-10,
        random_seed=seed,
    )
    binary = msprime.BinaryMutationModel()
    trees = msprime.sim_mutations(trees, rate=1e-8, model=binary, random_seed=seed)
    return np.hsplit(trees.genotype_matrix(), 4)


def frequency(haplotypes):
    return np.sum(haplotypes == 1, axis=1) / np.sum(haplotypes >= 0, axis=1)


def abba(p1, p2, p3, out):
    return np.sum((1 - frequency(p1)) * frequency(p2) * frequency(p3) * (1 - frequency(out)))


def baba(p1, p2, p3, out):
    return np.sum(frequency(p1) * (1 - frequency(p2)) * frequency(p3) * (1 - frequency(out)))


def dxy(x, y):
    a, b = frequency(x), frequency(y)
    return np.sum(a * (1 - b) + b * (1 - a)) / LENGTH


def d(p1, p2, p3, out):
    left, right = abba(p1, p2, p3, out), baba(p1, p2, p3, out)
    return (left - right) / (left + right)


def fd(p1, p2, p3, out):
    a, o = frequency(p1), frequency(out)
    donor = np.maximum(frequency(p2), frequency(p3))
    most = np.sum((donor - a) * donor * (1 - o))
    return (abba(p1, p2, p3, out) - baba(p1, p2, p3, out)) / most


def df(p1, p2, p3):
    a, b, c = frequency(p1), frequency(p2), frequency(p3)
    near, far = b * (a + c - 2 * a * c), a * (b + c - 2 * b * c)
    return np.sum(near - far) / np.sum(near + far)


def d3(p1, p2, p3):
    near, far = dxy(p2, p3), dxy(p1, p3)
    return (near - far) / (near + far)


def d_plus(p1, p2, p3, out):
    a, b, c, o = frequency(p1), frequency(p2), frequency(p3), frequency(out)
    left = (1 - a) * b * c + a * (1 - b) * (1 - c)
    right = a * (1 - b) * c + (1 - a) * b * (1 - c)
    return np.sum((left - right) * (1 - o)) / np.sum((left + right) * (1 - o))


rows = []
for replicate in range(REPLICATES):
    p1, p2, p3, out = simulate(replicate + 1)
    rows.append(
        [
            d(p1, p2, p3, out),
            fd(p1, p2, p3, out),
            df(p1, p2, p3),
            d3(p1, p2, p3),
            d_plus(p1, p2, p3, out),
        ]
    )

for name, mean in zip(("D", "fd", "df", "D3", "D+"), np.mean(rows, axis=0)):
    print(f"{name:2} {mean:9.6f}")
