"""Times NumPy as written and fused Numba on one matrix, and saves it for the tuned kernel."""

import json
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "checks"))

import as_written  # noqa: E402
from support import load, seconds  # noqa: E402

matrix, bounds, populations = as_written.random_matrix(100_000, 400)
matrix.tofile(sys.argv[1])
fused = load("src/findings/snippets/fused_numba.py").five_statistics
values = as_written.five_statistics(matrix, populations)
fused(matrix, bounds)
works = {
    "numpy": lambda: as_written.five_statistics(matrix, populations),
    "numba": lambda: fused(matrix, bounds),
}
times = {name: statistics.median(seconds(work) for _ in range(5)) for name, work in works.items()}
print(json.dumps({"values": values, **times}))
