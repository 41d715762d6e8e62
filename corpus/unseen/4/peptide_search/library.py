import bisect
import json
from pathlib import Path

RESIDUES = "ACDEFGHIKLMNPQRSTVWY"


def build(store: Path, rand, size: int) -> None:
    masses = sorted(rand.uniform(700, 2500) for _ in range(size))
    peptides = ["".join(rand.choices(RESIDUES, k=int(mass / 110))) for mass in masses]
    store.write_text(json.dumps({"mass": masses, "peptide": peptides}))


def candidates(store: Path, mass: float, tolerance: float = 0.3) -> list[str]:
    with store.open() as handle:  # slow: repeated-read
        entries = json.load(handle)  # slow: repeated-read
    first = bisect.bisect(entries["mass"], mass - tolerance)
    last = bisect.bisect(entries["mass"], mass + tolerance)
    return entries["peptide"][first:last]
