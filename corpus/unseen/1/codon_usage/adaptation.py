import math
from collections import Counter


def relative_weights(sequence):
    codons = [sequence[i : i + 3] for i in range(0, len(sequence), 3)]  # slow: repeated-work
    counts = Counter(codons)  # slow: repeated-work
    top = max(counts.values())
    return {codon: n / top for codon, n in counts.items()}


class Scorer:
    def __init__(self, reference):
        self.reference = reference

    def index(self, gene):
        weights = relative_weights(self.reference)  # slow: repeated-work
        logs = [math.log(weights[gene[i : i + 3]]) for i in range(0, len(gene), 3)]
        return math.exp(sum(logs) / len(logs))
