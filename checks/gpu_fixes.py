"""Runs the GPU fixes in PyTorch and Stan, then checks ema and glm against pandas and SciPy.

No GPU is needed: a fix's gain on one is shown by counting what would be sent to it. Stan's fixes
need stanc on PATH, or CmdStan's folder in CMDSTAN. The second also builds and times them.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import torch
from scipy import stats
from support import ROOT, expect_gain, load, whyslow
from torch.utils._python_dispatch import TorchDispatchMode

torch.set_num_threads(1)
random = np.random.default_rng(1)
LOOKBACK = 90
CMDSTAN = os.environ.get("CMDSTAN")


class Counting(TorchDispatchMode):
    """What a GPU would be sent: operations that are more than a view, waits, and bytes."""

    def __init__(self):
        super().__init__()
        self.counts = Counter()

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        name = operation.overloadpacket.__name__
        if name == "_local_scalar_dense":
            self.counts["waits"] += 1
        elif name == "_to_copy":
            self.counts["bytes"] += args[0].nbytes
        elif not operation.is_view and not name.startswith("empty"):
            self.counts["launches"] += 1
        return operation(*args, **(kwargs or {}))


def count(what, work):
    with Counting() as counting:
        work()
    return counting.counts[what]


def expect_counts(name, what, before, after, expected):
    found = count(what, before), count(what, after)
    print(f"  {name}: {found[0]:,} -> {found[1]:,} {what}")
    assert found == expected, f"expected {expected}"


def prices(steps, paths):
    return 100 * np.exp(random.normal(0, 0.01, (steps, paths)).cumsum(axis=0))


def by_pandas(values):
    return pd.DataFrame(values).ewm(span=LOOKBACK, adjust=False).mean().to_numpy()


def as_written(x):
    a = 2 / (LOOKBACK + 1)
    ema = torch.empty_like(x)
    for path in range(x.shape[1]):
        ema[0, path] = x[0, path]
        for t in range(1, len(x)):
            ema[t, path] = ema[t - 1, path] + a * (x[t, path] - ema[t - 1, path])
    return ema


def check_moving_average():
    per_step = load("src/studies/ema/snippets/ema_per_step.py").ema
    scan = load("src/studies/ema/snippets/ema_scan.py").ema
    many, long = torch.tensor(prices(100, 100)), torch.tensor(prices(2**15, 2))
    for x in many, long:
        for ema in per_step, scan:
            np.testing.assert_allclose(ema(x, LOOKBACK), by_pandas(x), rtol=1e-12)

    pair = lambda: as_written(many), lambda: per_step(many, LOOKBACK)
    expect_counts("a row at a time", "launches", *pair, (100 * (1 + 4 * 99), 100))
    expect_gain("a row at a time, on the CPU", *pair, 50)
    pair = lambda: per_step(long, LOOKBACK), lambda: scan(long, LOOKBACK)
    expect_counts("a scan", "launches", *pair, (2**15, 2 + 3 * 15))
    expect_gain("a scan, on the CPU", *pair, 10)


def check_general_fixes():
    x, y = torch.randn(2, 2000, 8, dtype=torch.float64)
    row_distances = load("src/findings/snippets/whole_tensors.py").row_distances

    def row_by_row():
        return torch.stack([((x[i] - y[i]) ** 2).sum() for i in range(len(x))])

    torch.testing.assert_close(row_distances(x, y), row_by_row())
    pair = row_by_row, lambda: row_distances(x, y)
    expect_counts("whole tensors", "launches", *pair, (3 * 2000 + 1, 3))
    expect_gain("whole tensors, on the CPU", *pair, 20)

    # On a GPU, the tolist() after the loop is the one wait that remains.
    losses = load("src/findings/snippets/read_back_once.py").losses
    pair = lambda: [row.sum().item() for row in x], lambda: losses(torch.sum, x)
    assert pair[0]() == pair[1]()
    expect_counts("no .item() in the loop", "waits", *pair, (2000, 0))

    # The device "meta" takes copies and operations, and keeps no values.
    predictions = load("src/findings/snippets/keep_on_device.py").predictions

    def uploading(steps, device):
        return [(x * scale).to(device) @ weights for weights, scale in steps]

    steps = [(y[step], step / 7) for step in range(20)]
    torch.testing.assert_close(predictions(x, steps, "cpu"), uploading(steps, "cpu"))
    there = [(weights.to("meta"), scale) for weights, scale in steps]
    pair = lambda: uploading(there, "meta"), lambda: predictions(x, there, "meta")
    expect_counts("data that stays", "bytes", *pair, (20 * x.nbytes, x.nbytes))


def check_doubling():
    x, beta = random.normal(size=(2, 1_000_000)).T, random.normal(size=2)
    doubled = x * 2
    expect_gain("X * 2 once, in NumPy", lambda: (x * 2) @ beta, lambda: doubled @ beta, 1.5)


def in_cmdstan(program, model):
    """Builds a model. Gives the best seconds for 100 gradients at N = 1e6, and the log density."""
    program.with_suffix(".stan").write_text(model)
    subprocess.run(["make", "-s", program], cwd=CMDSTAN, check=True, capture_output=True)
    data, draws = program.parent / "data.json", program.with_suffix(".csv")
    if not data.exists():
        x = random.normal(size=(1_000_000, 2)).round(2)
        y = (x @ [2, -1]).round().tolist()
        data.write_text(json.dumps({"N": len(x), "K": 2, "X": x.tolist(), "Y": y, "y": y}))
    options = f"""sample num_warmup=0 num_samples=10 adapt engaged=0 algorithm=hmc engine=static
        int_time=1e-6 stepsize=1e-7 init=0 random seed=1 data file={data} output file={draws}
        profile_file={program}.profile.csv"""
    runs = [subprocess.check_output([program, *options.split()], text=True) for _ in range(3)]
    seconds = min(float(re.search(r"(\S+) seconds \(Sampling", text)[1]) for text in runs)
    return seconds, pd.read_csv(draws, comment="#")["lp__"].iloc[-1]


def check_stan(folder):
    stanc = shutil.which(f"{CMDSTAN}/bin/stanc" if CMDSTAN else "stanc")
    assert stanc, "stanc was not found: put it on PATH, or set CMDSTAN"
    (folder / "stanc").symlink_to(Path(stanc).resolve())
    env = {**os.environ, "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    print(f"  {subprocess.check_output([stanc, '--version'], text=True).strip()}")

    def placement(model):
        """What the snippet that checks a model prints, without its line numbers and spaces."""
        (folder / "model.stan").write_text(model)
        script = ROOT / "src/studies/glm/snippets/check_placement.sh"
        lines = subprocess.check_output(["bash", "-e", script], cwd=folder, env=env, text=True)
        return re.sub(r"(?m)^\d+[:-]|\s|stan::math::", "", lines)

    faults = {
        "transformed_data.stan": ("X2", "normal_id_glm(X2, 0,", "normal_id_glm(X * 2, 0,"),
        "scale_coefficients.stan": ("X", "(X, 0, s * beta,", "(X * s, 0, beta,"),
    }
    for path in sorted(ROOT.glob("src/**/*.stan")):
        model = path.read_text()
        matrix, fixed, faulty = faults[path.name]
        once, every_time = f"{matrix}_opencl__=to_matrix_cl({matrix})", "to_matrix_cl(multiply(X,"
        after, before = placement(model), placement(model.replace(fixed, faulty))
        assert once in after and every_time not in after
        assert once not in before and every_time in before
        print(f"  {path.name} compiles: X is copied once, where it was for every gradient")
        if CMDSTAN:
            slow, expected = in_cmdstan(folder / f"{path.stem}_0", model.replace(fixed, faulty))
            fast, found = in_cmdstan(folder / path.stem, model)
            print(f"    on the CPU: {slow:.3g} s -> {fast:.3g} s, {slow / fast:.1f}x")
            assert np.isclose(found, expected)
            # Findings promise a gain on the CPU only where X leaves the autodiff stack.
            assert slow > 2 * fast or path.name == "transformed_data.stan"


def run(study, path, *settings):
    options = [part for each in ("samples=3", *settings) for part in ("--set", each)]
    report = whyslow("run", study, path, *options)
    assert all(variant["agrees"] for variant in report["variants"])
    return report


def expect_answers(report, name, expected_for):
    """A variant on some of the paths has only their answers."""
    backends = {variant["id"]: variant["backend"] for variant in report["variants"]}
    for variant, found in report["answer"]["byVariant"].items():
        expected = np.array(expected_for(variant))[: len(found)]
        allowed = 1e-5 if backends[variant] == "webgpu" else 1e-7
        np.testing.assert_allclose(found, expected, rtol=0, atol=allowed * np.abs(expected).max())
    print(f"  {name}: {len(report['answer']['byVariant'])} variants agree")


def check_series(folder):
    values = prices(300, 3)
    values[random.random(values.shape) < 0.05] = values[:4, 1] = values[250] = np.nan
    days = pd.bdate_range("2020-01-01", periods=len(values), name="Date")
    frame = pd.DataFrame(values, index=days, columns=["A", "B", "C"])
    excel = {"sep": ";", "decimal": ",", "date_format": "%d.%m.%Y", "lineterminator": "\r\n"}

    def save_hdf5(path):
        with h5py.File(path, "w") as file:
            file.create_dataset("market/prices", data=values, compression="gzip")

    savers = {
        "dated.csv": frame.to_csv,
        "undated.csv": lambda path: frame.to_csv(path, index=False),
        "excel.csv": lambda path: frame.to_csv(path, encoding="utf-8-sig", na_rep="#N/A", **excel),
        "unicode.txt": lambda path: frame.to_csv(path, sep="\t", encoding="utf-16"),
        "c.npy": lambda path: np.save(path, values),
        "fortran.npy": lambda path: np.save(path, np.asfortranarray(values)),
        "prices.h5": save_hdf5,
    }
    for name, save in savers.items():
        save(folder / name)
        report = run("ema", folder / name)
        expect_answers(report, f"{name} and pandas", lambda _: by_pandas(values)[-1])


def density_and_gradient(x, y, point, saturating):
    """SciPy's log density, then its central differences in beta, sigma and gamma."""

    def density(at):
        *beta, sigma, gamma = at
        z = x / (1 + gamma * abs(x)) if saturating else 2 * x
        priors = stats.norm.logpdf(beta).sum() + stats.gamma.logpdf(sigma, 2)
        priors += stats.expon.logpdf(gamma) if saturating else 0
        return stats.norm.logpdf(y, z @ beta, sigma).sum() + priors

    steps = 1e-5 * np.eye(len(point))
    return [density(point), *((density(point + h) - density(point - h)) / 2e-5 for h in steps)]


def check_regression(folder):
    x = random.normal(size=(2000, 3))
    y = x @ [1, -2, 0.5] + random.normal(size=len(x))
    pd.DataFrame({"y": y, "a": x[:, 0], "b": x[:, 1], "c": x[:, 2]}).to_csv(folder / "table.csv")
    np.save(folder / "table.npy", np.asfortranarray(np.column_stack([x, y])))
    with h5py.File(folder / "table.h5", "w") as file:
        file["X"], file["y"] = x, y
    for name in "table.csv", "table.npy", "table.h5":
        report = run("glm", folder / name)
        answer = report["answer"]
        point = np.array([*(p["value"] for p in answer["last"]["parameters"]), answer["gamma"]])
        expected = {
            each["id"]: density_and_gradient(x, y, point, "X * 2" not in each["job"])
            for each in report["variants"]
        }
        expect_answers(report, f"{name} and SciPy", expected.get)


check_moving_average()
check_general_fixes()
check_doubling()
with tempfile.TemporaryDirectory() as scratch:
    for check in check_stan, check_series, check_regression:
        check(Path(scratch))
