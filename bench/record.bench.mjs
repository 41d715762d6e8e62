// What recording costs a program, beside py-spy, cProfile and Scalene. LONG sets the long run's seconds.
import { readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inCopy, programsIn } from "../corpus/programs.mjs";
import { PYTHON } from "../scripts/chosen-files.mjs";
import { dataFile, median, report, run, WHYSLOW } from "./support/measure.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const PEERS = {
  "py-spy": ["py-spy", "record", "--subprocesses", "-f", "raw", "-o", "peer.out", "--", PYTHON],
  cProfile: [PYTHON, "-m", "cProfile", "-o", "peer.out"],
  Scalene: ["scalene", "--no-browser", "--json", "--outfile", "peer.out"],
};

/** The first program of each cause, and the first healthy one. */
const programs = [
  ...new Map(
    programsIn("corpus/tuned")
      .toReversed()
      .map((program) => [dirname(program.name), program]),
  ).values(),
];

function timesOf({ script }, cwd) {
  const timed = (command) => run(["env", "-C", cwd, "timeout", "60", ...command, script]).seconds;
  const times = { plain: [], program: [], command: [] };
  for (let round = 0; round < ROUNDS; round++) {
    times.plain.push(timed([PYTHON]));
    times.command.push(timed([...WHYSLOW, "record", "--out", "report.json", "--", PYTHON]));
    times.program.push(JSON.parse(readFileSync(join(cwd, "report.json"), "utf8")).answer.wall);
  }
  for (const [name, command] of Object.entries(PEERS)) {
    try {
      times[name] = [timed(command)];
    } catch {
      // Counted below: cProfile and Scalene fail on some pools.
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, each]) => [name, median(each)]));
}

const rows = programs.map((program) => {
  const times = inCopy(program, (cwd) => timesOf(program, cwd));
  const ratio = (times.program / times.plain).toFixed(2);
  console.log(`    ${program.name}: ${times.plain.toPrecision(3)} s, recorded ${ratio}×`);
  return times;
});
const ratiosOf = (name) => rows.flatMap((row) => (name in row ? [row[name] / row.plain] : []));
report("The median program under the recorder", median(ratiosOf("program")), "×", { atMost: 1.15 });
report("The slowest", Math.max(...ratiosOf("program")), "×", { atMost: 1.5 });
report(
  "Node's start and the Report add",
  median(rows.map((row) => row.command - row.program)),
  " s",
);
report("The whole command, at the median", median(ratiosOf("command")), "×");
for (const name of Object.keys(PEERS)) {
  const ratios = ratiosOf(name);
  console.log(`    ${name} ran ${ratios.length} of ${rows.length}`);
  if (ratios.length === 0) continue;
  report(`${name}'s whole command, at the median`, median(ratios), "×");
  report("Its slowest", Math.max(...ratios), "×");
}

const [long, seconds] = [resolve("bench/record/long_run.py"), process.env.LONG ?? "60"];
const recording = dataFile("long.whyslow");
rmSync(recording, { force: true });
const recorded = run([PYTHON, "dist/web/whyslow.pyz", "--out", recording, long, seconds]);
const extra = Number(recorded.stdout) - Number(run([PYTHON, long, "2"]).stdout);
report(`More memory, after ${seconds} s`, extra, " MB", { atMost: 100 });
report("Its recording", statSync(recording).size / 1e6, " MB", { atMost: 20 });
