"""The peer of power.bench.mjs: msprime with the statistics as written in NumPy.

simulate TIME_UNIT COUNT   prints the seconds a replicate, for msprime and for NumPy
write PATH COUNT           saves replicates as ms text
read PATH                  prints the seconds to parse and score that file
"""

import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "checks"))

import as_written  # noqa: E402
import numpy as np  # noqa: E402
import pulse_model  # noqa: E402
import tskit  # noqa: E402

np.seterr(invalid="ignore")


def simulate(time_unit, count):
    total, statistics, sites = time.perf_counter(), 0, 0
    for number in range(int(count)):
        [trees] = pulse_model.replicates(1, 0.1 * (number % 2), float(time_unit), seed=number + 1)
        matrix = trees.genotype_matrix()
        start = time.perf_counter()
        as_written.five_statistics(matrix, pulse_model.columns())
        statistics += time.perf_counter() - start
        sites += len(matrix)
    total = time.perf_counter() - total
    sums = {"msprime": total - statistics, "numpy": statistics, "sites": sites}
    return {name: value / int(count) for name, value in sums.items()}


def write(path, count):
    with open(path, "w") as file:
        replicates = pulse_model.replicates(int(count), 0.1, 1e5)
        tskit.write_ms(replicates, file, num_replicates=int(count))


def read(path):
    start = time.perf_counter()
    for block in Path(path).read_bytes().split(b"//")[1:]:
        rows = block.split()[-400:]
        matrix = (np.frombuffer(b"".join(rows), np.int8) - ord("0")).reshape(400, -1).T
        as_written.five_statistics(matrix, pulse_model.columns())
    return time.perf_counter() - start


command, *arguments = sys.argv[1:]
print(json.dumps({"simulate": simulate, "write": write, "read": read}[command](*arguments)))
