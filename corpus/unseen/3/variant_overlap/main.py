"""How many called variants are already in the population panel?"""

import random
from collections import Counter

import panel


def main():
    rng = random.Random(309)
    known = panel.draw_sites(rng, 14_000)
    calls = panel.draw_sites(rng, 4500) + rng.sample(known, 2000)
    novel = panel.novel_sites(calls, known)
    per_chromosome = Counter(site.partition(":")[0] for site in novel)
    print(f"{len(novel)} of {len(calls)} novel;", per_chromosome.most_common(3))


if __name__ == "__main__":
    main()
