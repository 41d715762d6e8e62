import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { runnerImport } from "vite";
import {
  dataFile,
  interleaved,
  median,
  peakMegabytes,
  python,
  report,
  run,
  SHARED,
  WHYSLOW,
} from "./support/measure.mjs";

function vcf(name, sites) {
  const make = (path) =>
    python(`${SHARED}/genotypes/make_big.py`, path, "--sites", sites, "--samples", 200);
  const path = dataFile(`${name}.vcf.gz`, make);
  const stats = (workers) => [
    ...WHYSLOW,
    "stats",
    path,
    "--populations",
    dataFile(`${name}.popmap.txt`),
    "--workers",
    String(workers),
    "--json",
  ];
  return {
    path,
    stats,
    sites,
    expected: JSON.parse(readFileSync(dataFile(`${name}.expected.json`), "utf8")).outgroup,
  };
}

const assertClose = (actual, expected) =>
  assert(Math.abs(actual / expected - 1) < 1e-9, `${actual} is not ${expected}`);

console.log("  500,000 sites by 200 samples, BGZF");
const big = vcf("big", 500_000);
const plink = ["plink2", "--vcf", big.path, "--freq", "--threads", "2", "--out", dataFile("plink")];
const times = await interleaved({ whyslow: big.stats(2), plink2: plink }, 7);
report("whyslow stats over plink2 --freq", times.whyslow / times.plink2, "×", { atMost: 1.5 });

console.log("  5,000,000 sites by 200 samples");
const huge = vcf("huge", 5_000_000);
const answers = new Set();
const timed = (workers) => () => {
  const { stdout, seconds } = run(huge.stats(workers));
  answers.add(stdout);
  return seconds;
};
const { one, two } = await interleaved({ one: timed(1), two: timed(2) }, 3);
assert.equal(answers.size, 1, "the answer depends on the number of workers");
assertClose(JSON.parse([...answers][0]).trios[0].Z, huge.expected.jackknife_D.Z);
report("two workers over one", one / two, "×", { atLeast: 1.6 });
for (const { stats, sites } of [big, huge]) {
  report(`peak memory at ${sites} sites`, peakMegabytes(stats(2)), " MB", {
    atMost: 300 + (16 * sites) / 1e6,
  });
}

console.log("  Five statistics on 100,000 by 400 int8, one thread");
const matrixPath = dataFile("matrix.int8");
const peers = JSON.parse(python("bench/five_statistics.py", matrixPath).stdout);
const load = async (path) =>
  (await runnerImport(`./src/studies/introgression/${path}.ts`, { logLevel: "error" })).module;
const { VariantRunner } = await load("variants/runner");
const { checkedValues } = await load("variants/agreement");
const slice = {
  matrix: new Int8Array(readFileSync(matrixPath)),
  sites: 100_000,
  bounds: [0, 100, 200, 300, 400],
};
const runner = new VariantRunner(slice, { span: (_, work) => work() });
const samples = Array.from({ length: 21 }, () => {
  const start = performance.now();
  const values = checkedValues(runner.tuned(0, slice.sites), slice.sites);
  const seconds = (performance.now() - start) / 1000;
  peers.values.forEach((expected, index) => assertClose(values[index], expected));
  return seconds;
});
const tuned = median(samples);
console.log(
  `    NumPy ${peers.numpy.toPrecision(3)} s, Numba ${peers.numba.toPrecision(3)} s, tuned ${tuned.toPrecision(3)} s`,
);
report("tuned over NumPy as written", peers.numpy / tuned, "×", { atLeast: 50 });
report("tuned over fused Numba", peers.numba / tuned, "×");
