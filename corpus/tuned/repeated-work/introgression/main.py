"""The spread of four introgression statistics under the null."""

import numpy as np
import stats

rng = np.random.default_rng(3)
rows = []
for _ in range(6):
    ancestral = rng.random((30_000, 1), dtype=np.float32)
    pops = [
        (rng.random((30_000, 60), dtype=np.float32) < ancestral).astype(np.int8) for _ in range(4)
    ]
    rows.append([statistic(*pops) for statistic in stats.ALL])

print(np.round(np.std(rows, axis=0), 6))
