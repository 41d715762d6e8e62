// Beside a busy process, how often whyslow gives wrong advice or a false regression. TRIALS sets the length.
import { spawn } from "node:child_process";
import { dataFile, report, run, WHYSLOW } from "./support/measure.mjs";

const TRIALS = Number(process.env.TRIALS ?? 4);
/** All on the same two CPUs, so that the neighbour matters on any machine. */
const HELD = ["taskset", "-c", "0,1"];
const work = (threads) => ["--", process.execPath, "bench/noise/work.cjs", threads];

function whyslow(command, ...args) {
  return JSON.parse(run([...HELD, ...WHYSLOW, command, "--json", ...args]).stdout);
}

function adviceIn({ findings }, cores) {
  const isBlamed = findings.some(({ view, severity }) => view === "scaling" && severity !== "info");
  const [advised] = findings.flatMap(({ title }) => /^Ask for (\d+)/.exec(title)?.[1] ?? []);
  if ((advised && Number(advised) !== cores) || (isBlamed && cores > 1)) return "wrong";
  return advised ? "right" : "cannot tell";
}

/** Of things that are the same. */
function verdictOn(...reports) {
  const { workloads, verdicts } = whyslow("compare", ...reports);
  if (workloads.some(({ cells }) => cells[1].against.verdict !== "same")) return "wrong";
  return verdicts[0].startsWith("Cannot tell") ? "cannot tell" : "right";
}

function saved(name, ...args) {
  whyslow("scale", "--cores", "1", "--out", dataFile(name), ...args);
  return dataFile(name);
}

const before = saved("noise-before.json", ...work("1"));
const CASES = {
  "A parallel program": () => adviceIn(whyslow("scale", ...work("{cores}")), 2),
  "A serial program": () => adviceIn(whyslow("scale", ...work("1")), 1),
  "A kernel of a few milliseconds": () =>
    adviceIn(whyslow("run", "bench/noise/roots.kernel.js"), 2),
  "A command against itself": () =>
    verdictOn(
      saved("noise-builds.json", "--samples", "5", ...work("1"), "--vs", ...work("1").slice(1)),
    ),
  "Against its run on the idle machine": () =>
    verdictOn(before, saved("noise-after.json", ...work("1"))),
};

const runAll = () => Object.values(CASES).map((runCase) => runCase());

function besideBusyProcess(trial) {
  const manner = trial % 2 === 0 ? "steady" : "bursts";
  // The steady one holds the first CPU. The other goes where the system puts it.
  const cpus = manner === "steady" ? "0" : "0,1";
  const args = ["-c", cpus, process.execPath, "bench/noise/busy.cjs", manner];
  const busy = spawn("taskset", args, { stdio: "ignore" });
  try {
    return runAll();
  } finally {
    busy.kill();
  }
}

const idle = runAll();
const trials = Array.from({ length: TRIALS }, (_, trial) => besideBusyProcess(trial));
const count = (outcomes, kind) => outcomes.filter((outcome) => outcome === kind).length;
for (const [index, name] of Object.keys(CASES).entries()) {
  const outcomes = trials.map((trial) => trial[index]);
  const tally = ["right", "cannot tell", "wrong"].map((kind) => `${count(outcomes, kind)} ${kind}`);
  console.log(`    ${name}: ${tally.join(", ")}; with no neighbour, ${idle[index]}`);
}
// Saying "cannot tell" every time would meet the second target alone.
report(`Of ${idle.length} runs with no neighbour, right`, count(idle, "right"), "", { atLeast: 4 });
const all = trials.flat();
const wrong = (100 * count(all, "wrong")) / all.length;
report(`Of ${all.length} runs beside a busy process, wrong`, wrong, "%", { atMost: 5 });
