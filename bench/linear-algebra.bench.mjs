// The matrix product and the SVD beside NumPy, TensorFlow.js and ml-matrix. BENCH_PEERS names a folder
// in which @tensorflow/tfjs-core, @tensorflow/tfjs-backend-wasm and ml-matrix are installed.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { bestOf, python, report, run, WHYSLOW } from "./support/measure.mjs";

// The target is against AVX2 kernels, whatever else the processor has.
if (process.arch === "x64") process.env.OPENBLAS_CORETYPE ??= "Haswell";

const peers =
  process.env.BENCH_PEERS && createRequire(resolve(process.env.BENCH_PEERS, "index.js"));
if (!peers) console.log("  TensorFlow.js and ml-matrix: NOT RUN, since BENCH_PEERS is not set.");

function ours(study, ...settings) {
  const options = [...settings, "samples=5"].flatMap((setting) => ["--set", setting]);
  const { variants, scaling } = JSON.parse(
    run([...WHYSLOW, "run", study, "--json", ...options]).stdout,
  );
  if (variants.some(({ agrees }) => !agrees)) throw new Error(`A variant of ${study} is wrong.`);
  const on = (workers) =>
    Math.min(
      ...[...variants.filter(({ id }) => id.startsWith("tuned")), ...scaling]
        .filter((each) => each.workers === workers)
        .flatMap(({ seconds }) => seconds),
    );
  return { tuned: on(1), ...(scaling.length > 0 && { "two workers": on(2) }) };
}

let library;
function numpy(...args) {
  const { seconds, blas } = JSON.parse(python("bench/linear_algebra.py", ...args).stdout);
  library = blas;
  return { NumPy: seconds };
}

function shortest(times, work) {
  const seconds = Array.from({ length: times }, () => {
    const start = performance.now();
    work();
    return (performance.now() - start) / 1000;
  });
  return Math.min(...seconds);
}

async function tensorflow(n) {
  const tf = peers("@tensorflow/tfjs-core");
  peers("@tensorflow/tfjs-backend-wasm").setThreadsCount(1);
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js has no WASM back end.");
  const [a, b] = [tf.randomNormal([n, n]), tf.randomNormal([n, n])];
  return () => ({ "TensorFlow.js": shortest(6, () => tf.matMul(a, b).dispose()) });
}

function mlMatrix(n) {
  const { Matrix, SingularValueDecomposition } = peers("ml-matrix");
  const matrix = Matrix.rand(n, n).sub(0.5);
  return () => ({ "ml-matrix": shortest(1, () => new SingularValueDecomposition(matrix)) });
}

for (const dtype of ["float32", "float64"]) {
  console.log(`  Matrix product, n = 1024, ${dtype}`);
  const best = bestOf([
    () => ours("matmul", "n=1024", `dtype=${dtype}`, "workers=2"),
    () => numpy("matmul", 1024, dtype),
    ...(peers && dtype === "float32" ? [await tensorflow(1024)] : []),
  ]);
  report("tuned", (2 * 1024 ** 3) / best.tuned / 1e9, " GFLOP/s");
  report(`against ${library}`, (100 * best.NumPy) / best.tuned, "%", { atLeast: 55 });
  if (best["TensorFlow.js"]) {
    report("against TensorFlow.js WASM", best["TensorFlow.js"] / best.tuned, "×", { atLeast: 1.3 });
  }
  report("two workers", best.tuned / best["two workers"], "×", { atLeast: 1.7 });
}

console.log("  SVD with vectors, n = 512");
const best = bestOf([
  () => ours("svd", "n=512"),
  () => numpy("svd", 512, "float64"),
  ...(peers ? [mlMatrix(512)] : []),
]);
report("time over NumPy's", best.tuned / best.NumPy, "×", { atMost: 6 });
if (peers) report("against ml-matrix", best["ml-matrix"] / best.tuned, "×", { atLeast: 4 });
