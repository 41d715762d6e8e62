"""Codon adaptation of candidate genes against a highly expressed reference."""

import random
import statistics

from adaptation import Scorer


def random_gene(rng, codons):
    return "".join(rng.choices("ACGT", weights=(3, 2, 2, 3), k=3 * codons))


def main():
    rng = random.Random(8)
    scorer = Scorer(random_gene(rng, 24_000))
    genes = [random_gene(rng, rng.randint(80, 200)) for _ in range(450)]
    scores = [scorer.index(gene) for gene in genes]  # slow: repeated-work
    print(f"median CAI {statistics.median(scores):.6f}, best {max(scores):.6f}")


if __name__ == "__main__":
    main()
