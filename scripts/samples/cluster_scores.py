"""Records public/samples/cluster_scores.prof. The data is seeded; the times are this machine's.

Three scores of a clustering each compute the same distances for themselves.
"""

import cProfile
import marshal
import re
import sys

import numpy as np


def distances(points):
    differences = points[:, None] - points[None]
    return np.sqrt((differences**2).sum(axis=2))


def within(points, labels, cluster):
    members = labels == cluster
    return distances(points)[members][:, members]


def compactness(points, labels):
    return np.mean([within(points, labels, cluster).mean() for cluster in range(3)])


def diameter(points, labels):
    return max(within(points, labels, cluster).max() for cluster in range(3))


def separation(points, labels):
    return distances(points)[labels[:, None] != labels].min()


def spread(points):
    return distances(points).std()


def score(points, labels):
    return (
        compactness(points, labels) / spread(points),
        separation(points, labels) / diameter(points, labels),
    )


def main():
    random = np.random.default_rng(1)
    for _ in range(30):
        labels = random.integers(3, size=300)
        score(random.normal(size=(300, 16)) + labels[:, None], labels)


def portable(key):
    file, line, name = key
    return re.sub(r".*/(?=lib/python|cluster_scores)", "", file), line, name


if __name__ == "__main__":
    np.random.default_rng()  # so that its import is not recorded
    with cProfile.Profile() as profile:
        main()
    profile.create_stats()
    stats = {
        portable(key): (*row[:4], {portable(caller): edge for caller, edge in row[4].items()})
        for key, row in profile.stats.items()
    }
    with open(sys.argv[1] if sys.argv[1:] else "public/samples/cluster_scores.prof", "wb") as out:
        marshal.dump(stats, out)
