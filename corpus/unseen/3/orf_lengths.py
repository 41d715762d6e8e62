"""Open reading frames in a stream of sequencing reads."""

import random
from collections import Counter

STOPS = ["TAA", "TAG", "TGA"]


def first_orf(read):
    start = read.find("ATG")
    if start < 0:
        return 0
    for end in range(start, len(read) - 2, 3):
        if read[end : end + 3] in STOPS:
            return (end - start) // 3
    return 0


rng = random.Random(334)
genome = "".join(rng.choices("ACGT", k=1_000_000))
starts = rng.sample(range(len(genome) - 300), 330_000)
lengths = Counter(first_orf(genome[s : s + 300]) for s in starts)
print("longest", max(lengths), "commonest", lengths.most_common(3))
