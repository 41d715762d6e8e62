import random

SYLLABLES = [c + v for c in "ptkmnslrw" for v in "aeiou"]


def invent(count: int) -> list[str]:
    return ["".join(random.choices(SYLLABLES, k=random.randint(3, 4))) for _ in range(count)]


def encode(tokens: list[str], vocabulary: list[str]) -> list[int]:
    return [vocabulary.index(token) for token in tokens]  # slow: linear-search
