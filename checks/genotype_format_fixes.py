"""What plink2, bcftools and convertf write gives the statistics of the VCF that they were given."""

import contextlib
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from support import ROOT, whyslow

SNIPPETS = ROOT / "src/studies/introgression/snippets"
ROLES = ["P1", "P2", "P3", "Outgroup"]
CHROMOSOMES = "0 1 chr2 2L 23 29 120 Z W scaffold_1".split()
HEADER = """##fileformat=VCFv4.2
##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">
##FORMAT=<ID=DP,Number=1,Type=Integer,Description="Depth">
"""
random = np.random.default_rng(1)


def shell(line):
    subprocess.run(["bash", "-ec", line], check=True, stdout=subprocess.DEVNULL)


def write_vcf(samples, sites, separators, missing):
    """Rare, common and linked sites, so that plink2 uses each of its kinds of record."""
    names = [f"s{index}" for index in range(samples)]
    Path("map.txt").write_text("".join(f"{n} {ROLES[i % 4]}\n" for i, n in enumerate(names)))
    lines = [f"##contig=<ID={name},length={sites}>" for name in CHROMOSOMES]
    lines.append("\t".join("#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT".split() + names))
    cells = np.array(
        [[f"{a}{s}{b}:{9 if a == b else '.'}" for a in "01" for b in "01"] for s in separators]
    )
    alleles = np.zeros((samples, 2), int)
    for site in range(sites):
        kind = random.integers(8)
        if kind < 2:
            alleles = (alleles ^ kind) ^ (random.random((samples, 2)) < 0.01)
        else:
            share = [0.005, 0.995, 0.06, 0.5, 0.3, 0.7][kind - 2]
            alleles = (random.random((samples, 2)) < share).astype(int)
        row = cells[random.integers(len(separators), size=samples), alleles @ [2, 1]]
        row[random.random(samples) < (missing * 99 if site % 50 == 7 else missing)] = "0/0:0"
        chrom = CHROMOSOMES[site * len(CHROMOSOMES) // sites]
        for alt in {3: ["G", "T"], 4: ["G,C"], 5: ["AT"], 6: ["."]}.get(site % 40, ["G"]):
            calls = "\t".join(row).replace("1", "0") if alt == "." else "\t".join(row)
            calls = calls.replace("1:", "2:", 2) if "," in alt else calls
            lines.append(f"{chrom}\t{site + 1}\t.\tA\t{alt}\t.\tPASS\t.\tGT:DP\t{calls}")
    Path("genotypes.vcf").write_text(HEADER + "\n".join(lines) + "\n")
    shell("bgzip -f -l 1 genotypes.vcf")


def expect_same(name, paths, keys=("sums", "sites", "Z")):
    first, *others = (whyslow("stats", p, "--populations", "map.txt")["trios"][0] for p in paths)
    for other in others:
        for key in keys:
            assert first[key] == other[key], (name, first[key], other[key])
    print(f"{name}: the same on {first['sites']} sites")


TO_PGEN = "plink2 --vcf genotypes.vcf.gz --vcf-min-dp 1 --chr-set 95 --allow-extra-chr --make-pgen"
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    # 256 samples need two bytes for a sample's number, and 70,000 sites a second block.
    for shape in [(256, 2000, "|", 0), (2100, 400, "|/", 0.01), (9, 70_000, "/", 0.01)]:
        write_vcf(*shape)
        shell(f"{TO_PGEN} --out genotypes; bcftools view -Ob -o genotypes.bcf genotypes.vcf.gz")
        paths = ["genotypes.vcf.gz", "genotypes.bcf", "genotypes.pgen"]
        expect_same(f"BCF and .pgen of {shape[0]} samples", paths, ("statistics", "sums", "Z"))

    write_vcf(24, 3000, "/", 0.01)
    shell(f"bash -e {SNIPPETS}/to_plink.sh")
    expect_same("to_plink.sh", ["genotypes.vcf.gz", "genotypes.bed"])

    chromosomes = np.repeat(CHROMOSOMES, 100)
    digits = random.choice(list("0129"), (len(chromosomes), 24))
    digits[5], digits[6] = "9", "2"
    Path("genotypes.geno").write_text("".join("".join(row) + "\n" for row in digits))
    listed = (f"rs{site} {name} 0 {site % 100} A G\n" for site, name in enumerate(chromosomes))
    Path("genotypes.snp").write_text("".join(listed))
    Path("genotypes.ind").write_text("".join(f"s{i} U {ROLES[i % 4]}\n" for i in range(24)))
    shell(f"bash -e {SNIPPETS}/to_packed.sh")
    expect_same("to_packed.sh", ["genotypes.geno", "packed.geno"])
