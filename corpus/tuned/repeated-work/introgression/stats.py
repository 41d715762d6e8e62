import numpy as np


def frequency(genotypes):  # slow: repeated-work
    called = genotypes >= 0
    return np.sum(genotypes * called, axis=1) / np.sum(called, axis=1)


def abba(p1, p2, p3, out):
    return np.sum((1 - frequency(p1)) * frequency(p2) * frequency(p3) * (1 - frequency(out)))


def baba(p1, p2, p3, out):
    return np.sum(frequency(p1) * (1 - frequency(p2)) * frequency(p3) * (1 - frequency(out)))


def patterson_d(p1, p2, p3, out):
    a, b = abba(p1, p2, p3, out), baba(p1, p2, p3, out)
    return (a - b) / (a + b)


def f_hom(p1, p2, p3, out):
    excess = abba(p1, p2, p3, out) - baba(p1, p2, p3, out)
    return excess / (abba(p1, p3, p3, out) - baba(p1, p3, p3, out))


def distance(a, b):
    return np.mean(frequency(a) * (1 - frequency(b)) + frequency(b) * (1 - frequency(a)))


def d3(p1, p2, p3, _out):
    far, near = distance(p1, p3), distance(p2, p3)
    return (near - far) / (near + far)


def rnd(p1, p2, _p3, out):
    return 2 * distance(p1, p2) / (distance(p1, out) + distance(p2, out))


ALL = [patterson_d, f_hom, d3, rnd]
