"""Runs the fixes that the findings on profiles show.

Each slow program is recorded by its real profiler, and whyslow must find its fault. Then the
snippet must give the same answer sooner. It needs two idle cores, and Python 3.12 or later,
whose cProfile sees threads. gpu_fixes.py runs the fix for Stan.
"""

import cProfile
import math
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import torch

from support import ROOT, expect_gain, load, whyslow

SNIPPETS = ROOT / "src/domains/profiles/snippets"
random = np.random.default_rng(1)


def expect_finding(rule, profile, name):
    """The finding must also show the very snippet that is about to be timed."""
    code = (SNIPPETS / name).read_text().strip()
    findings = whyslow("run", profile)["findings"]
    if not any(each["rule"] in rule.split(" or ") and code in each["fix"] for each in findings):
        sys.exit(f"{name}: expected {rule}, but found {[each['title'] for each in findings]}")


def with_cprofile(work):
    with cProfile.Profile() as profile:
        answer = work()
    profile.dump_stats("run.profile")
    return answer


def with_torch(work):
    with torch.profiler.profile() as profile:
        answer = work()
    profile.export_chrome_trace("run.profile")
    return answer


def check(rule, name, before, after, gain, record=with_cprofile):
    """`after` is given the snippet's module."""
    module = load(SNIPPETS / f"{name}.py")
    np.testing.assert_allclose(after(module), record(before), rtol=1e-4)
    expect_finding(rule, "run.profile", f"{name}.py")
    expect_gain(f"{rule}, {name}", before, lambda: after(module), gain)


def check_repeats():
    signals = random.random((20, 200_000))

    def spectrum(signal):
        return np.abs(np.fft.rfft(signal))

    def peak(signal):
        return spectrum(signal).max() - spectrum(signal).min()

    def level(signal):
        return spectrum(signal).mean() / spectrum(signal).max()

    def tilt(signal):
        return spectrum(signal)[1] - spectrum(signal)[-1]

    statistics = [np.ptp, lambda x: x.mean() / x.max(), lambda x: x[1] - x[-1]]
    check(
        "repeated-work",
        "compute_once",
        lambda: [(peak(each), level(each), tilt(each)) for each in signals],
        lambda fix: [fix.summarise(each, spectrum, statistics) for each in signals],
        3,
    )

    def paths(rows, columns):
        return 1 if rows * columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)

    def cached(fix):
        fix.paths.cache_clear()
        return fix.paths(11, 11)

    check("repeated-work", "cache_calls", lambda: paths(11, 11), cached, 100)


def check_tiny_calls():
    values = random.random(100_000)
    check(
        "tiny-calls",
        "whole_arrays",
        lambda: [np.clip(value, 0.2, 0.8) for value in values],
        lambda fix: fix.clipped(values, 0.2, 0.8),
        100,
    )
    table = pd.DataFrame({"price": values[:20_000], "count": random.integers(20, size=20_000)})

    def by_rows():
        rows = (row for _, row in table.iterrows())
        return [row["price"] * row["count"] * (0.9 if row["count"] > 10 else 1) for row in rows]

    check("tiny-calls", "pandas_columns", by_rows, lambda fix: fix.cost(table), 100)

    def row_of(i):
        return np.full(50, i)

    def growing():
        grown = np.empty((0, 50))
        for i in range(5000):
            grown = np.vstack([grown, row_of(i)])
        return grown

    # Whether the copies count as tiny depends on the machine. The fix is the same.
    check(
        "hot-function or tiny-calls", "join_once", growing, lambda fix: fix.collect(row_of, 5000), 5
    )
    names = [f"gene{i}" for i in range(8000)]
    check(
        "hot-function",
        "look_up_in_dict",
        lambda: [names.index(name) for name in names],
        lambda fix: fix.positions(names, names),
        50,
    )


def walk(seed):
    position = 0.0
    for step in range(2_000_000):
        position += math.cos(seed * step)
    return position


def check_loops():
    grid = random.random((700, 700))
    interpreted = load(SNIPPETS / "compile_loop.py").smooth.py_func
    check(
        "python-loop", "compile_loop", lambda: interpreted(grid), lambda fix: fix.smooth(grid), 30
    )

    def in_threads():
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(walk, range(4)))

    check("gil", "use_processes", in_threads, lambda fix: fix.run_all(walk, range(4), 2), 1.3)


def check_compiling():
    """Each run is a process of its own, which prints how long its first call took."""
    cached = (SNIPPETS / "cache_compiled.py").read_text() + (
        "import numpy, time\n"
        "numba.njit(lambda: 0)()\n"
        "start = time.perf_counter()\n"
        "assert sum_of_squares(numpy.arange(4.0)) == 14\n"
        "print(time.perf_counter() - start)\n"
    )
    Path("cached.py").write_text(cached)
    Path("uncached.py").write_text(cached.replace("cache=True", ""))
    profiled = [sys.executable, "-m", "cProfile", "-o", "run.profile", "uncached.py"]
    subprocess.check_output(profiled)
    expect_finding("jit-compile", "run.profile", "cache_compiled.py")
    slow, fast = (
        min(float(subprocess.check_output([sys.executable, script])) for _ in range(3))
        for script in ("uncached.py", "cached.py")
    )
    print(f"  jit-compile, cache_compiled: {slow:.3g} s -> {fast:.3g} s (needs 3x)")
    assert slow >= 3 * fast


def check_hdf5():
    with h5py.File("subjects.h5", "w") as file:
        for subject in range(5000):
            file[f"s{subject}/eeg"] = np.zeros(1 + subject % 7)

    def by_name():
        with h5py.File("subjects.h5") as file:
            return [file[name]["eeg"].shape for name in file]

    check(
        "hdf5-lookups",
        "index_once",
        by_name,
        lambda fix: list(fix.shapes("subjects.h5", "eeg").values()),
        20,
    )
    with h5py.File("rows.h5", "w") as file:
        rows = file.create_dataset("rows", data=random.random((100_000, 8)), chunks=(1000, 8))
        check(
            "hdf5-reads",
            "read_blocks",
            lambda: [rows[i][0] for i in range(len(rows))],
            lambda fix: [row[0] for row in fix.rows_of(rows)],
            5,
        )


class SlowToLoad(torch.utils.data.Dataset):
    def __len__(self):
        return 128

    def __getitem__(self, index):
        time.sleep(0.015)  # as on network storage
        return torch.full((64,), float(index))


def check_torch():
    prices = torch.rand(100, 40, dtype=torch.float64)

    def by_elements():
        out = prices.clone()
        for path in range(out.shape[1]):
            for t in range(1, len(out)):
                out[t, path] = out[t - 1, path] + 0.1 * (prices[t, path] - out[t - 1, path])
        return out

    check(
        "tiny-ops",
        "torch_rows",
        by_elements,
        lambda fix: fix.moving_average(prices, 0.1),
        20,
        with_torch,
    )

    def epoch(loader):
        return [float(batch.sum()) for batch in loader]

    check(
        "data-loading",
        "loader_workers",
        lambda: epoch(torch.utils.data.DataLoader(SlowToLoad(), 8)),
        lambda fix: epoch(fix.loader(SlowToLoad(), 8, 2)),
        1.3,
        with_torch,
    )


def check_gpu_fixes_on_the_host():
    """These address the host's cost for each operator, which is there without a GPU too."""
    model = torch.nn.Sequential(torch.nn.Linear(32, 32), torch.nn.ReLU(), torch.nn.Linear(32, 1))
    inputs = torch.rand(20_000, 32)
    predict = load(SNIPPETS / "larger_batches.py").predict
    torch.testing.assert_close(predict(model, inputs), predict(model, inputs, 4))
    expect_gain(
        "host-bound, larger_batches",
        lambda: predict(model, inputs, 4),
        lambda: predict(model, inputs),
        5,
    )

    lazy = torch.nn.LazyLinear(32)  # allocates and initialises its weights in its first call
    load(SNIPPETS / "warm_up.py").profile_steps(lambda: lazy(inputs), "warm.json")
    functions = whyslow("run", "warm.json")["answer"]["functions"]
    calls = {each["name"]: each["calls"] for each in functions}
    assert calls["aten::linear"] == 5, calls
    assert "aten::uniform_" not in calls, calls
    print("  gpu-startup, warm_up: five steps are in the trace, and the first call's work is not")


if __name__ == "__main__":
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        check_repeats()
        check_tiny_calls()
        check_loops()
        check_compiling()
        check_hdf5()
        check_torch()
        check_gpu_fixes_on_the_host()
