import contextlib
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

fused = load("src/findings/snippets/fused_numba.py").five_statistics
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


def expect_same_answer_sooner(name, before, after):
    def answer(path):
        return whyslow("stats", path, "--populations", "map.txt", "--workers", "1")

    first, second = (answer(path)["trios"][0] for path in (before, after))
    assert (first["sites"], first["Z"]) == (second["sites"], second["Z"]), name
    expect_gain(name, lambda: answer(before), lambda: answer(after), 1.3)


def convert(script):
    subprocess.run(["bash", "-e", ROOT / SNIPPETS / script], check=True, capture_output=True)


def write_map(names, per_population):
    roles = np.repeat(["P1", "P2", "P3", "Outgroup"], per_population)
    Path("map.txt").write_text("".join(f"{n}\t{r}\n" for n, r in zip(names, roles, strict=True)))
    return roles


def as_text(digits, after):
    """A row of single digits on each line. `after` has the characters that follow them in turn."""
    text = np.empty((len(digits), 2 * digits.shape[1]), np.uint8)
    text[:, 0::2] = digits + ord("0")
    text[:, 1::2] = np.resize(list(after.encode()), digits.shape[1])
    text[:, -1] = ord("\n")
    return text


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    large = np.tile(matrix, (10, 1))
    samples = [f"s{index}" for index in range(200)]
    roles = write_map(samples, 50)

    # One record in 20 is of each kind that is skipped, and must be dropped in converting too.
    kinds = ["A\tG\t.\tq10", "AT\tG\t.\tPASS", "A\tG,T\t.\t."] + ["A\tG\t.\tPASS"] * 17
    columns = "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT".split()
    records = [
        f"scaffold1\t{site + 1}\t.\t{kinds[site % 20]}\t.\tGT\t".encode() + row.tobytes()
        for site, row in enumerate(as_text(large, "|\t"))
    ]
    header = "##fileformat=VCFv4.2\n" + "\t".join(columns + samples) + "\n"
    Path("genotypes.vcf").write_bytes(header.encode() + b"".join(records))
    subprocess.run(["bgzip", "-l", "2", "genotypes.vcf"], check=True)
    convert("to_plink.sh")
    expect_same_answer_sooner("PLINK", "genotypes.vcf.gz", "genotypes.bed")

    copies = (ord("2") - large[:, 0::2] - large[:, 1::2]).astype(np.uint8)
    Path("genotypes.geno").write_bytes(b"".join(row.tobytes() + b"\n" for row in copies))
    sites = (f"rs{site} 1 {site / 1e6:.6f} {site} A G\n" for site in range(1, len(large) + 1))
    Path("genotypes.snp").write_text("".join(sites))
    listed = (f"{sample} U {role}\n" for sample, role in zip(samples, roles, strict=True))
    Path("genotypes.ind").write_text("".join(listed))
    convert("to_packed.sh")
    expect_same_answer_sooner("packed EIGENSTRAT", "genotypes.geno", "packed.geno")

    write_map(range(400), 100)
    as_text(large, ",").tofile("genotypes.csv")
    load(f"{SNIPPETS}/to_npy.py").save_genotypes("genotypes.npy", large)
    expect_same_answer_sooner(".npy", "genotypes.csv", "genotypes.npy")
