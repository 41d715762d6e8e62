"""Unique peptides from a chymotrypsin digest of a random proteome."""

import random
import re
from collections import Counter

AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"
AWKWARD_STARTS = ["C", "M", "Q", "P"]
FRAGMENT = re.compile(r"[^FWY]*[FWY]")

rng = random.Random(53)
seen = Counter()
for _ in range(24_000):
    protein = "".join(rng.choices(AMINO_ACIDS, k=rng.randint(200, 600)))
    seen.update(
        peptide
        for peptide in FRAGMENT.findall(protein)
        if peptide[0] not in AWKWARD_STARTS and 6 <= len(peptide) <= 30
    )

print(f"{len(seen)} peptides, {sum(n > 1 for n in seen.values())} shared")
