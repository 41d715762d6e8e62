"""Runs the fixes that the scaling findings show. It needs two idle cores."""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor

from support import ROOT, expect_gain, load

SNIPPETS = "src/findings/snippets"
NESTED = """
import multiprocessing, numpy as np
def work(_):
    x = np.ones((150, 150))
    for _ in range(300): x @ x
with multiprocessing.get_context("fork").Pool(2) as pool: pool.map(work, range(2))
"""
THREADS = """
import numba, numpy, threadpoolctl
print(numba.get_num_threads(), *(pool["num_threads"] for pool in threadpoolctl.threadpool_info()))
"""


def replicate(seed):
    return sum((seed * i) % 7 for i in range(3_000_000))


def job(size):
    return sum(i % 7 for i in range(size * 1_000_000))


def check_replicates():
    run_replicates = load(f"{SNIPPETS}/replicates_in_parallel.py").run_replicates
    seeds = range(1, 9)
    assert run_replicates(replicate, seeds) == list(map(replicate, seeds))
    expect_gain(
        "replicates in parallel",
        lambda: list(map(replicate, seeds)),
        lambda: run_replicates(replicate, seeds),
        1.5,
    )


def check_longest_first():
    run_jobs = load(f"{SNIPPETS}/longest_first.py").run_jobs
    sizes = [1] * 8 + [8]

    def as_they_come():
        with ProcessPoolExecutor(2) as pool:
            return list(pool.map(job, sizes))

    assert run_jobs(job, sizes, int, 2) == as_they_come()
    expect_gain("longest first", as_they_come, lambda: run_jobs(job, sizes, int, 2), 1.25)


def python_after(shell_line, code):
    env = {name: value for name, value in os.environ.items() if "_NUM_THREADS" not in name}
    line = ["sh", "-c", f'{shell_line}\nexec "$0" -c "$1"', sys.executable, code]
    return subprocess.run(line, env=env, check=True, capture_output=True, text=True).stdout


def check_one_thread_each():
    export = (ROOT / SNIPPETS / "one_thread_each.sh").read_text()
    assert "1" not in python_after("", THREADS).split()
    assert set(python_after(export, THREADS).split()) == {"1"}
    expect_gain(
        "one thread each",
        lambda: python_after("", NESTED),
        lambda: python_after(export, NESTED),
        1.2,
    )


def check_request(path):
    """No job is submitted: sbatch only has to know the options."""
    subprocess.run(["bash", path], check=True)
    with tempfile.NamedTemporaryFile("w") as configuration:
        print("ClusterName=none\nSlurmctldHost=localhost", file=configuration, flush=True)
        env = {**os.environ, "SLURM_CONF": configuration.name}
        known = subprocess.check_output(["sbatch", "--help"], env=env, text=True)
    for option in re.findall(r"^#SBATCH (--[\w-]+=)", path.read_text(), re.MULTILINE):
        assert option in known, option
    print(f"  {path.stem}: sbatch knows each option")


if __name__ == "__main__":
    check_replicates()
    check_longest_first()
    check_one_thread_each()
    check_request(ROOT / SNIPPETS / "request_cores.sh")
    check_request(ROOT / "src/domains/timings/snippets/request_layout.sh")
