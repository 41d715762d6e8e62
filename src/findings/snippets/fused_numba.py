import numba
import numpy as np


@numba.njit(cache=True, error_model="numpy")
def five_statistics(matrix, bounds):
    """D, fd, df, D3, D+. matrix: int8 in C order, sites x haplotypes, 1 for derived.
    P1, P2, P3 and O are the columns bounds[p]:bounds[p + 1]."""
    n = bounds[1:] - bounds[:-1]
    k = np.empty(4)
    abba = baba = fd = df2 = df1 = d23 = d13 = abaa = baaa = 0.0
    for site in matrix:
        for p in range(4):
            k[p] = site[bounds[p] : bounds[p + 1]].sum()
        a, b, c, root = k[0] / n[0], k[1] / n[1], k[2] / n[2], 1 - k[3] / n[3]
        a1, b1 = (k[0] + 1) / (n[0] + 2), (k[1] + 1) / (n[1] + 2)
        abba += (1 - a) * b * c * root
        baba += a * (1 - b) * c * root
        fd += (max(b, c) - a) * max(b, c) * root
        df2 += b1 * (a1 + c - 2 * a1 * c)
        df1 += a1 * (b1 + c - 2 * b1 * c)
        d23 += b + c - 2 * b * c
        d13 += a + c - 2 * a * c
        abaa += (1 - a) * b * (1 - c) * root
        baaa += a * (1 - b) * (1 - c) * root
    return (
        (abba - baba) / (abba + baba),
        (abba - baba) / fd,
        (df2 - df1) / (df2 + df1),
        (d23 - d13) / (d23 + d13),
        (abba - baba + baaa - abaa) / (abba + baba + baaa + abaa),
    )
