// whyslow scale on real NumPy: its verdicts, its false alarms, and what watching a program costs.
import { readFileSync } from "node:fs";
import { PYTHON } from "../scripts/chosen-files.mjs";
import { dataFile, median, report, run, WHYSLOW } from "./support/measure.mjs";

const TRIALS = 10;
const WORKLOADS = [PYTHON, "-B", "bench/scaling/workloads.py"];

function whyslow(command, ...args) {
  return JSON.parse(run([...WHYSLOW, command, "--json", ...args]).stdout);
}

function verdictOn(what, rule, code) {
  const { findings, answer } = whyslow(
    "scale",
    "--cores",
    "1,2",
    "--samples",
    "3",
    "--",
    PYTHON,
    "-c",
    code,
  );
  const [{ points, coresToRequest }] = answer.programs;
  const met = findings[0].rule === rule ? "met" : "MISSED";
  const used = `${points[1].coresUsed.toFixed(2)} of 2 cores used, ask for ${coresToRequest}`;
  console.log(`  ${what}: ${findings[0].rule}, ${used} (target: ${rule}; ${met})`);
}

verdictOn(
  "Element-wise NumPy",
  "single-threaded",
  "import numpy as np; x = np.ones(10**6)\nfor _ in range(60): np.sin(x)",
);
verdictOn(
  "Large matrix product",
  "scales-well",
  "import numpy as np; x = np.ones((3000, 3000)); x @ x; x @ x",
);

/** The verdicts on the script's own four timings and on its whole run. */
function compareWith(work) {
  const out = dataFile("builds.json");
  whyslow(
    "scale",
    "--cores",
    "1",
    "--timings",
    "--out",
    out,
    "--",
    ...WORKLOADS,
    "1",
    "--vs",
    ...WORKLOADS,
    work,
  );
  return whyslow("compare", out).workloads.map(({ cells }) => cells[1].against.verdict);
}

const trials = (work) => Array.from({ length: TRIALS }, () => compareWith(work));
const alarms = trials("1").filter((verdicts) => verdicts.some((verdict) => verdict !== "same"));
report(`Of ${TRIALS} comparisons with itself, claiming a difference`, alarms.length, "", {
  atMost: 1,
});
const found = trials("1.3").map(
  (verdicts) => verdicts.slice(0, 4).filter((each) => each === "slower").length,
);
report(`Of ${TRIALS} with 30% extra work, finding it`, found.filter(Boolean).length, "", {
  atLeast: 9,
});
report(
  `Of their ${4 * TRIALS} workloads, called slower`,
  found.reduce((a, b) => a + b),
  "",
);

const BUSY = [PYTHON, "-c", "sum(i * i for i in range(10**7))"];
const ratios = Array.from({ length: 15 }, () => {
  const path = dataFile("hyperfine.json");
  const line = BUSY.map((word) => `'${word}'`).join(" ");
  run(["hyperfine", "--shell=none", "--runs=1", `--export-json=${path}`, line]);
  const [theirs] = JSON.parse(readFileSync(path, "utf8")).results;
  const [ours] = whyslow("scale", "--cores", "2", "--samples", "1", "--", ...BUSY).variants;
  return ours.seconds[0] / theirs.median;
});
report("Wall time under whyslow scale, over hyperfine's", median(ratios), "×", { atMost: 1.05 });
