"""Compression distance between synthetic corpora of related dialects."""

import lzma
import random
from itertools import combinations

SYLLABLES = [c + v for c in "ptkmnslrw" for v in "aeiou"]


def corpus(seed, words=24_000):
    rng = random.Random(seed)
    lexicon = ["".join(rng.choices(SYLLABLES, k=3)) for _ in range(900)]
    return " ".join(rng.choices(lexicon, k=words)).encode()


def information(text):
    return len(lzma.compress(text))  # slow: hot-line


texts = [corpus(seed) for seed in range(5)]
alone = [information(text) for text in texts]
distance = {}
for a, b in combinations(range(len(texts)), 2):  # slow: hot-line
    joint = information(texts[a] + texts[b])  # slow: hot-line
    distance[a, b] = (joint - min(alone[a], alone[b])) / max(alone[a], alone[b])
closest = min(distance, key=distance.get)
print(f"closest pair {closest}: {distance[closest]:.5f}")
