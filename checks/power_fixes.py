"""The quantile snippet keeps its false-positive rate and gives whyslow's power. Along the way,
whyslow's simulator is set against msprime, distribution by distribution."""

import sys
import tempfile
from pathlib import Path

import as_written
import numpy as np
import pulse_model
import tskit
from scipy import stats
from support import load, whyslow

power = load("src/domains/power/snippets/power_from_quantiles.py").power
MODEL = {"timeUnit": 10_000, "length": 100_000, "haplotypes": 10, "replicates": 2000}
FIVE = ["D", "fd", "df", "D3", "Dplus"]


def expect(what, is_met):
    print(f"  {what}")
    if not is_met:
        sys.exit("That is wrong.")


def simulated(**more):
    settings = [f"--set={name}={value}" for name, value in {**MODEL, **more}.items()]
    answer = whyslow("run", "power", "--set=shard=1/1", *settings)["answer"]
    columns = {
        arm: {name: np.array(column, float) for name, column in of_arm.items()}
        for arm, of_arm in answer["values"].items()
    }
    return answer["statistics"], columns


def five_statistics(trees):
    with np.errstate(invalid="ignore"):
        return as_written.five_statistics(trees.genotype_matrix(), pulse_model.columns(10))


summary, ours = simulated()
_, fresh = simulated(seed=2)
for name in [*FIVE, "RNDmin"]:
    lower = name in ("D3", "RNDmin")
    null = ours["null"][name]
    found = power(null, ours["alternative"][name], lower_tail=lower)
    false = power(null, fresh["null"][name], lower_tail=lower)
    overstated = np.mean(fresh["null"][name] > 2 * stats.sem(null, nan_policy="omit"))
    expect(
        f"{name}: power {found:.3f}; false positives {false:.3f}, and {overstated:.3f} by 2 SE",
        abs(found - summary[name]["power"]["value"]) < 1e-5 and false < 0.075 < overstated,
    )

peers = list(pulse_model.replicates(2000, 0.1, 10_000, length=100_000, haplotypes=10))
values = np.array([[*five_statistics(trees), trees.num_sites] for trees in peers]).T
for name, theirs in zip([*FIVE, "segregating_sites"], values, strict=True):
    p = stats.ks_2samp(ours["alternative"][name], theirs, nan_policy="omit").pvalue
    expect(f"{name}: distributed as in msprime, Kolmogorov-Smirnov p = {p:.2f}", p > 0.001)

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "replicates.ms")
    with path.open("w") as file:
        tskit.write_ms(iter(peers), file, num_replicates=len(peers))
    read = whyslow("run", path)["answer"]["statistics"]
means = [read[name]["null"]["mean"] for name in FIVE]
expect(
    "replicates that tskit wrote give NumPy's means",
    np.allclose(means, np.nanmean(values[:5], axis=1), rtol=1e-4, atol=0),
)
