"""Conditional entropy of word pairs in a Zipfian corpus."""

import collections
import math
import random

import lexicon

random.seed(109)
words = lexicon.invent(9000)
text = random.choices(words, [1 / (rank + 3) for rank in range(len(words))], k=22_000)

ids = lexicon.encode(text, sorted(words))  # slow: linear-search
pairs = collections.Counter((ids[k], ids[k + 1]) for k in range(len(ids) - 1))
firsts = collections.Counter(ids[:-1])
entropy = -sum(n * math.log2(n / firsts[a]) for (a, _), n in pairs.items()) / (len(ids) - 1)
print(f"{len(pairs)} bigrams, {entropy:.5f} bits per word, id sum {sum(ids)}")
