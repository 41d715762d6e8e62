/** Where the time is, when that is no fault of the user's code. */
import { located, patternRule } from "./common";

const nativeCode = patternRule("native", ({ callee, percent, cost, mostGain, ownerAndPlace }) => ({
  rule: "native-code",
  severity: "info",
  title: `${percent} of the time is already in native numerical code`,
  evidence: `${ownerAndPlace} calls ${located(callee)}, which with routines like it takes ${cost}. A compiler cannot help there. The library's build, its threads and the precision decide the speed, and can gain ${mostGain}.`,
  fix: "Measure the program at several core counts with whyslow scale, and under each build that you have. Use float32 where it is accurate enough.",
  study: "matmul",
}));

const garbageCollection = patternRule("collector", ({ percent, cost, mostGain }, { evidence }) => ({
  rule: "garbage-collection",
  severity: "info",
  title: `Collecting garbage takes ${percent} of the time`,
  evidence: `The collector takes ${cost}. It is native code already; allocating less gains ${mostGain}.`,
  fix: `Reuse objects and arrays in the hottest loops. ${evidence.language === "R" ? "Rprof(memory.profiling = TRUE)" : "node --heap-prof"} shows which functions allocate.`,
}));

const waiting = patternRule(
  "waiting",
  ({ callee, percent, cost, mostGain, ownerAndPlace }, { evidence }) => ({
    rule: "waiting",
    severity: "info",
    title: `${percent} of the time is spent waiting, not computing`,
    evidence: `${ownerAndPlace} waits, mostly in ${located(callee)}, for ${cost}. A compiler or a faster processor cannot help. If it waits for other threads or processes, the work is in those, and this profile may not show it. Not waiting gains ${mostGain}.`,
    fix: `Profile what it waits for.${evidence.language ? "" : " For Python, py-spy record --subprocesses samples every thread and child process."}`,
  }),
);

const imports = patternRule("imports", ({ percent, cost, mostGain }) => ({
  rule: "imports",
  severity: "info",
  title: `Importing modules takes ${percent} of the time`,
  evidence: `Imports take ${cost}. A process pays that once, whatever the size of its data, and a compiler cannot help. Doing without them gains ${mostGain}.`,
  fix: "Profile a longer run, to see the work itself. If the script is started for each of many inputs, let one process take them all. python -X importtime lists each module's cost.",
}));

export const REMARKS = [nativeCode, waiting, garbageCollection, imports];
