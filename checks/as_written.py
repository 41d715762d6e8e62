"""Introgression statistics as a first NumPy script has them: vectorised over sites, with every
statistic asking for the frequencies it needs, 37 in all. The baseline of checks and benchmarks."""

import numpy as np


def frequency(matrix, columns):
    return matrix[:, columns].sum(axis=1) / len(columns)


def pattern(matrix, populations, letters):
    product = 1.0
    for columns, letter in zip(populations, letters, strict=True):
        derived = frequency(matrix, columns)
        product = product * (derived if letter == "B" else 1 - derived)
    return product.sum()


def differ(x, y):
    return x + y - 2 * x * y


def contrast(x, y):
    return (x - y) / (x + y)


def fd(matrix, p1, p2, p3, outgroup):
    donor = np.maximum(frequency(matrix, p2), frequency(matrix, p3))
    a, root = frequency(matrix, p1), 1 - frequency(matrix, outgroup)
    excess = (frequency(matrix, p2) - a) * frequency(matrix, p3) * root
    return excess.sum() / ((donor - a) * donor * root).sum()


def df(matrix, p1, p2, p3):
    a, b = ((frequency(matrix, p) * len(p) + 1) / (len(p) + 2) for p in (p1, p2))
    c = frequency(matrix, p3)
    return contrast((b * differ(a, c)).sum(), (a * differ(b, c)).sum())


def five_statistics(matrix, populations):
    p1, p2, p3, _ = populations

    def total(*patterns):
        return sum(pattern(matrix, populations, letters) for letters in patterns)

    def dxy(x, y):
        return differ(frequency(matrix, x), frequency(matrix, y)).sum()

    return [
        contrast(total("ABBA"), total("BABA")),
        fd(matrix, *populations),
        df(matrix, p1, p2, p3),
        contrast(dxy(p2, p3), dxy(p1, p3)),
        contrast(total("ABBA", "BAAA"), total("BABA", "ABAA")),
    ]


def fewest_differences(x, y):
    return min((one != other).sum() for one in x.T for other in y.T)


def random_matrix(sites, haplotypes):
    """Returns the matrix, and the bounds and the columns of four equal populations."""
    rng = np.random.default_rng(1)
    bounds = np.linspace(0, haplotypes, 5).astype(np.int64)
    frequencies = np.repeat(rng.beta(0.3, 1, (sites, 4)), np.diff(bounds), axis=1)
    matrix = (rng.random((sites, haplotypes)) < frequencies).astype(np.int8)
    return matrix, bounds, [np.arange(bounds[p], bounds[p + 1]) for p in range(4)]
