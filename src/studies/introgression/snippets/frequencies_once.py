import numpy as np


def five_statistics(matrix, populations):
    """matrix: sites x haplotypes, 1 for derived. populations: columns of P1, P2, P3, O."""
    n = [len(columns) for columns in populations]
    k = [matrix[:, columns].sum(axis=1) for columns in populations]  # the only passes
    a, b, c, o = (count / size for count, size in zip(k, n, strict=True))

    def differ(x, y):
        return x + y - 2 * x * y

    def contrast(x, y):
        return (x.sum() - y.sum()) / (x.sum() + y.sum())

    only_p2, only_p1 = (1 - a) * b * (1 - o), a * (1 - b) * (1 - o)
    donor = np.maximum(b, c)
    a1, b1 = (k[0] + 1) / (n[0] + 2), (k[1] + 1) / (n[1] + 2)
    return {
        "D": contrast(only_p2 * c, only_p1 * c),
        "fd": ((b - a) * c * (1 - o)).sum() / ((donor - a) * donor * (1 - o)).sum(),
        "df": contrast(b1 * differ(a1, c), a1 * differ(b1, c)),
        "D3": contrast(differ(b, c), differ(a, c)),
        "Dplus": contrast(only_p2 * c + only_p1 * (1 - c), only_p1 * c + only_p2 * (1 - c)),
    }
