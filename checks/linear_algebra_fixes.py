import subprocess
import sys
import tempfile
from pathlib import Path

import h5py
import numpy as np
from support import ROOT, expect_gain, load, whyslow
from threadpoolctl import threadpool_limits

threadpool_limits(1)
random = np.random.default_rng(1)

product = load("src/studies/matmul/snippets/use_blas.py").product
a, b = random.integers(-9, 9, (2, 500, 500))
np.testing.assert_array_equal(product(a, b), a @ b)
expect_gain("BLAS for NumPy's own loops", lambda: a @ b, lambda: product(a, b), 5)

script = ROOT / "src/studies/matmul/snippets/which_blas.py"
loaded = subprocess.run([sys.executable, script], check=True, stdout=subprocess.PIPE, text=True)
assert "threads" in loaded.stdout
print(f"  which BLAS: {loaded.stdout.strip()}")

one_pass = load("src/findings/snippets/one_pass.py")
matrix, vectors = random.standard_normal((5000, 5000)), list(random.standard_normal((16, 5000)))


def one_by_one(matrix=matrix, vectors=vectors):
    return [matrix @ vector for vector in vectors]


np.testing.assert_allclose(one_pass.times_each(matrix, vectors), one_by_one(), atol=1e-9)
expect_gain("one pass", one_by_one, lambda: one_pass.times_each(matrix, vectors), 2)
narrow = one_pass.halve_the_bytes(matrix), [one_pass.halve_the_bytes(each) for each in vectors]
expect_gain("float32", one_by_one, lambda: one_by_one(*narrow), 1.5)

svd = load("src/studies/svd/snippets/thin_svd.py")
tall, square = random.standard_normal((3000, 100)), random.standard_normal((500, 500))
np.testing.assert_allclose(svd.decompose(tall)[1], np.linalg.svd(tall)[1])
expect_gain("thin SVD", lambda: np.linalg.svd(tall), lambda: svd.decompose(tall), 4)
expect_gain("values only", lambda: svd.decompose(square), lambda: svd.singular_values(square), 1.5)


def with_spectrum(rows, columns, values):
    u, v = (np.linalg.qr(random.standard_normal((n, len(values))))[0] for n in (rows, columns))
    return u * values @ v.T


ill, truth = with_spectrum(400, 60, np.logspace(0, -9, 60)), np.ones(60)
fit = load("src/studies/svd/snippets/least_squares.py").fit
by_svd = np.abs(fit(ill, ill @ truth) - truth).max()
by_gram = np.abs(np.linalg.solve(ill.T @ ill, ill.T @ (ill @ truth)) - truth).max()
print(f"  least squares: an error of {by_gram:.1e} -> {by_svd:.1e}")
assert by_svd < 1e-5 < by_gram

# The studies' own answers, on files as NumPy and h5py write them.
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder)
    cases = {"ill": ill, "wide": tall.T, "square": square, "rank 5": with_spectrum(90, 80, [1] * 5)}
    for name, case in cases.items():
        np.save(path / "a.npy", case)
        answer = whyslow("run", "svd", path / "a.npy", "--set", "samples=3")["answer"]
        expected = np.linalg.svd(case, compute_uv=False)
        error = np.abs(answer["singular_values"] - expected).max() / expected[0]
        print(f"  singular values against NumPy's, {name}: {error:.1e} of the largest")
        assert error < 1e-13 and answer["rank"] == np.linalg.matrix_rank(case)

    np.savetxt(path / "a.txt", ill, header="a comment")
    with h5py.File(path / "b.h5", "w") as file:
        file.create_dataset("group/b", data=square[:60].astype(">f4"), compression="gzip")
    answer = whyslow("run", "matmul", path / "a.txt", path / "b.h5", "--set", "samples=3")["answer"]
    expected = ill @ square[:60].astype("f4")
    np.testing.assert_allclose(answer["corner"], expected[:5, :5], atol=1e-13)
    np.testing.assert_allclose(answer["norm"], np.linalg.norm(expected), rtol=1e-12)

# The suite's recipe, shortened, with plain kernels standing in for the other machine.
with tempfile.TemporaryDirectory() as folder:
    shim = """whyslow() {
      case "$1 $4" in
        "run first") set -- "$@" --set seconds=4 --set samples=7 ;;
        "run second") set -- "$@" --set seconds=4 --set samples=7 --set kernels=plain ;;
      esac
      "${NODE:-node}" "$0/dist/node/whyslow.js" "$@"
    }
    source "$0/src/studies/suite/snippets/compare_machines.sh"
    """
    done = subprocess.run(["bash", "-ec", shim, ROOT], cwd=folder, check=True, capture_output=True)
    rows = [line for line in done.stdout.decode().splitlines() if "slower" in line]
    assert any("Matrix product" in row for row in rows) and any("SVD" in row for row in rows)
    print("  the suite: plain kernels are found slower at the product and the SVD")
