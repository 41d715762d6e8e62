from numpy import genfromtxt


def load(path):
    return genfromtxt(path, delimiter=",", skip_header=1)  # slow: slow-parse
