"""Annotate the peaks of an LC-MS run with the closest library compound."""

import pathlib
import random
import tempfile

from library import best_match, build

if __name__ == "__main__":
    rng = random.Random(116)
    with tempfile.TemporaryDirectory() as tmp:
        path = pathlib.Path(tmp) / "compounds.json"
        build(path, rng)
        peaks = [rng.uniform(100, 900) for _ in range(210)]
        matches = [best_match(mz, path) for mz in peaks]  # slow: repeated-read
    confident = [name for name, ppm in matches if ppm < 20]
    print(len(confident), "confident annotations, first:", confident[:3])
