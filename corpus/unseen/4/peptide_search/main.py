"""Match precursor masses against a peptide library."""

import pathlib
import random
import tempfile

import library

rand = random.Random(416)
with tempfile.TemporaryDirectory() as scratch:
    store = pathlib.Path(scratch, "library.json")
    library.build(store, rand, 9000)
    precursors = [rand.uniform(800, 2400) for _ in range(260)]
    matches = [library.candidates(store, mass) for mass in precursors]  # slow: repeated-read

print(sum(map(len, matches)), "candidates;", max(matches, key=len)[:2])
