import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { runnerImport } from "vite";
import { assertClose } from "./support/genotypes.mjs";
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

console.log("  500,000 sites by 200 samples, BGZF");
const big = vcf("big", 500_000);
const plink = ["plink2", "--vcf", big.path, "--freq", "--threads", "2", "--out", dataFile("plink")];
const times = await interleaved({ whyslow: big.stats(2), plink2: plink }, 7);
report("whyslow stats over plink2 --freq", times.whyslow / times.plink2, "×", { atMost: 1.5 });

console.log("  The same file with 20 populations and an outgroup, and in other formats");
const twenty = dataFile("big.twenty.txt", (path) => {
  const lines = readFileSync(dataFile("big.popmap.txt"), "utf8").trim().split("\n");
  const split = lines.map((line, index) =>
    line.replace(/\tP\d$/, `\tpop${Math.floor(index / 7.5)}`),
  );
  writeFileSync(path, `${split.join("\n")}\n`);
});
const bed = dataFile("big.bed", () =>
  run(["plink2", "--vcf", big.path, "--make-bed", "--out", dataFile("big")]),
);
const bcf = dataFile("big.bcf", (path) => run(["bcftools", "view", "-Ob", "-o", path, big.path]));
const like = (file, map = dataFile("big.popmap.txt")) => big.stats(2).with(3, file).with(5, map);
const triosOf = (command) => JSON.parse(run(command).stdout).trios;
assert.equal(triosOf(like(big.path, twenty)).length, 1140);
for (const file of [big.path, bed, bcf]) {
  assertClose(triosOf(like(file))[0].Z, big.expected.jackknife_D.Z);
}
const others = await interleaved({
  "all trios": like(big.path, twenty),
  "one trio": [...like(big.path, twenty), "--trio", "pop0,pop7,pop14"],
  ".vcf.gz": like(big.path),
  PLINK: like(bed),
  BCF: like(bcf),
});
report("1,140 trios over one", others["all trios"] / others["one trio"], "×", { atMost: 4 });
report("PLINK's speed over .vcf.gz", others[".vcf.gz"] / others.PLINK, "×", { atLeast: 1 });
report("BCF's speed over .vcf.gz", others[".vcf.gz"] / others.BCF, "×");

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
  (await runnerImport(`./src/domains/genetics/${path}.ts`, { logLevel: "error" })).module;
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
