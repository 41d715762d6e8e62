// The matrix product and the SVD beside NumPy, TensorFlow.js and ml-matrix. BENCH_PEERS names a folder
// in which @tensorflow/tfjs-core, @tensorflow/tfjs-backend-wasm and ml-matrix are installed.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { bestOf, python, report, run, WHYSLOW } from "./support/measure.mjs";

// The comparison is with AVX2 kernels, whatever else the processor has.
if (process.arch === "x64") process.env.OPENBLAS_CORETYPE ??= "Haswell";

const peers =
  process.env.BENCH_PEERS && createRequire(resolve(process.env.BENCH_PEERS, "index.js"));
if (!peers) console.log("  TensorFlow.js and ml-matrix: NOT RUN, since BENCH_PEERS is not set.");

function ours(study, ...settings) {
  const options = [...settings, "samples=5"].flatMap((setting) => ["--set", setting]);
  const { variants, scaling, machine } = JSON.parse(
    run([...WHYSLOW, "run", study, "--json", ...options]).stdout,
  );
  if (variants.some(({ agrees }) => !agrees)) throw new Error(`A variant of ${study} is wrong.`);
  const on = (workers) =>
    Math.min(
      ...[...variants.filter(({ id }) => id.startsWith("tuned")), ...scaling]
        .filter((each) => each.workers === workers)
        .flatMap(({ seconds }) => seconds),
    );
  const times = { tuned: on(1), ...(scaling.length > 0 && { "two workers": on(2) }) };
  return { times, ceiling: machine.ceilings.find(({ workers }) => workers === 1) };
}

/** With the time that it would take at the arithmetic ceiling that the same run measured. */
function product(n, dtype, workers) {
  const { times, ceiling } = ours("matmul", `n=${n}`, `dtype=${dtype}`, `workers=${workers}`);
  return { ...times, "at the ceiling": (2 * n ** 3) / ceiling[dtype] };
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

for (const [n, dtype, workers] of [
  [1024, "float32", 2],
  [1000, "float64", 1],
  [1024, "float64", 2],
  [2048, "float64", 1],
]) {
  console.log(`  Matrix product, n = ${n}, ${dtype}`);
  const best = bestOf([
    () => product(n, dtype, workers),
    () => numpy("matmul", n, dtype),
    ...(peers && dtype === "float32" ? [await tensorflow(n)] : []),
  ]);
  report("tuned", (2 * n ** 3) / best.tuned / 1e9, " GFLOP/s");
  const target = dtype === "float64" ? { atLeast: 85 } : {};
  report("of the ceiling", (100 * best["at the ceiling"]) / best.tuned, "%", target);
  report(`against ${library}`, (100 * best.NumPy) / best.tuned, "%");
  if (best["TensorFlow.js"]) {
    report("against TensorFlow.js WASM", best["TensorFlow.js"] / best.tuned, "×", { atLeast: 1.3 });
  }
  if (workers > 1) report("two workers", best.tuned / best["two workers"], "×", { atLeast: 1.7 });
}

console.log("  SVD with vectors, n = 512");
const best = bestOf([
  () => ours("svd", "n=512").times,
  () => numpy("svd", 512, "float64"),
  ...(peers ? [mlMatrix(512)] : []),
]);
report("time over NumPy's", best.tuned / best.NumPy, "×", { atMost: 6 });
if (peers) report("against ml-matrix", best["ml-matrix"] / best.tuned, "×", { atLeast: 4 });
