"""Count the binding sites of candidate primers using a k-mer table of a genome."""

import multiprocessing as mp
import random
from collections import Counter
from functools import partial

K = 10


def sites(primer: str, table: dict[str, int]) -> int:
    return sum(table.get(primer[i : i + K], 0) for i in range(len(primer) - K + 1))


def main() -> None:
    rng = random.Random(118)
    genome = "".join(rng.choices("ACGT", k=50_000))
    table = dict(Counter(genome[i : i + K] for i in range(len(genome) - K + 1)))
    primers = [genome[s : s + 22] for s in rng.sample(range(49_000), 110)]
    count = partial(sites, table=table)  # slow: pickling
    with mp.Pool(processes=2) as pool:  # slow: pickling
        hits = list(pool.imap(count, primers))  # slow: pickling
    print("most specific:", min(zip(hits, primers)), "total:", sum(hits))


if __name__ == "__main__":
    main()
