"""The chance that n lineages have left exactly m after some generations."""

POPULATION = 200


def chance(n, m, generations):
    if generations == 0:
        return float(n == m)
    if n < m:
        return 0.0
    merge = n * (n - 1) / (2 * POPULATION)
    stay = (1 - merge) * chance(n, m, generations - 1)  # slow: repeated-work
    return stay + merge * chance(n - 1, m, generations - 1)  # slow: repeated-work


print(f"{chance(15, 3, 22):.6e}")
