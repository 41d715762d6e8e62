"""Mean codon adaptation of gene sets, given per-gene annotations."""

import functools
import multiprocessing
import random
import statistics


def annotate(rand: random.Random, genes: int) -> dict[str, dict]:
    return {
        f"g{n:05}": {"cai": rand.betavariate(5, 3), "codons": rand.randint(80, 900)}
        for n in range(genes)
    }


def weighted_cai(annotation: dict[str, dict], members: list[str]) -> float:
    rows = [annotation[gene] for gene in members]
    return statistics.fmean([r["cai"] for r in rows], [r["codons"] for r in rows])


if __name__ == "__main__":
    rand = random.Random(418)
    annotation = annotate(rand, 12_000)
    names = list(annotation)
    pathways = [rand.sample(names, 40) for _ in range(130)]
    score = functools.partial(weighted_cai, annotation)  # slow: pickling
    with multiprocessing.Pool(2) as workers:  # slow: pickling
        scores = list(workers.imap(score, pathways))  # slow: pickling
    print(f"best pathway {scores.index(max(scores))}: {max(scores):.5f}")
