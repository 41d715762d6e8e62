import gzip
import subprocess
import tempfile
from pathlib import Path

import as_written
import numpy as np
from support import ROOT, expect_gain, load, whyslow

SNIPPETS = "src/studies/introgression/snippets"
matrix, bounds, populations = as_written.random_matrix(30_000, 400)
expected = as_written.five_statistics(matrix, populations)


def before():
    as_written.five_statistics(matrix, populations)


once = load(f"{SNIPPETS}/frequencies_once.py").five_statistics
np.testing.assert_allclose(list(once(matrix, populations).values()), expected, rtol=1e-9)
expect_gain("frequencies once", before, lambda: once(matrix, populations), 4)

fused = load(f"{SNIPPETS}/fused_numba.py").five_statistics
np.testing.assert_allclose(fused(matrix, bounds), expected, rtol=1e-9)
expect_gain("fused Numba", before, lambda: fused(matrix, bounds), 20)

x, y = matrix[:9_999, 100:200], matrix[:9_999, 200:300]
popcount = load(f"{SNIPPETS}/popcount_distances.py").fewest_differences
assert popcount(x, y) == as_written.fewest_differences(x, y)
expect_gain("popcount", lambda: as_written.fewest_differences(x, y), lambda: popcount(x, y), 10)

with tempfile.TemporaryDirectory() as folder:
    text = gzip.decompress((ROOT / "public/samples/simulated.vcf.bgz").read_bytes())
    plain, blocked = Path(folder, "genotypes.vcf.gz"), Path(folder, "genotypes.bgzf.vcf.gz")
    plain.write_bytes(gzip.compress(text + text[text.index(b"\nchr1") + 1 :] * 80, 4))
    subprocess.run(["bash", ROOT / SNIPPETS / "recompress.sh"], cwd=folder, check=True)
    assert whyslow("stats", plain) == whyslow("stats", blocked)
    expect_gain("bgzip", lambda: whyslow("stats", plain), lambda: whyslow("stats", blocked), 1.5)
