"""Site identifiers, written chromosome:position."""


def draw_sites(rng, n):
    return [f"chr{rng.randint(1, 22)}:{rng.randrange(10**6, 10**7)}" for _ in range(n)]


def novel_sites(calls, known):
    return [site for site in calls if site not in known]  # slow: linear-search
