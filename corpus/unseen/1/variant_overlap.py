"""Novel variants in a cohort, relative to a population catalogue."""

import random
from collections import Counter

random.seed(17)
CHROMOSOMES = [f"chr{n}" for n in range(1, 23)]


def draw_variant():
    return f"{random.choice(CHROMOSOMES)}:{random.randrange(1000, 2500)}"


catalogue = [draw_variant() for _ in range(14_000)]
cohort = {f"P{n:03d}": [draw_variant() for _ in range(220)] for n in range(40)}

burden = {}
by_chromosome = Counter()
for patient, calls in cohort.items():  # slow: linear-search
    novel = [v for v in calls if v not in catalogue]  # slow: linear-search
    burden[patient] = len(novel)
    by_chromosome.update(v.split(":")[0] for v in novel)

print("novel calls:", sum(burden.values()), "highest:", max(burden, key=burden.get))
print(by_chromosome.most_common(3))
