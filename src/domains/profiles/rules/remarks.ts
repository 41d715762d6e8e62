/** Where the time is, when that is no fault of the user's code. */
import { formatPercent } from "../../../report/format";
import { ceiling, describeTime, located, ownerAndPlace, profileRule, shareOf } from "./common";

const nativeCode = profileRule((answer) => {
  const { native } = answer.evidence;
  if (!native) return null;
  const share = shareOf(native, answer);
  return {
    rule: "native-code",
    severity: "info",
    title: `${formatPercent(share)} of the time is already in native numerical code`,
    evidence: `${ownerAndPlace(native)} calls ${located(native.callee)}, which with routines like it takes ${describeTime(native, answer)}. A compiler cannot help there. The library's build, its threads and the precision decide the speed, and can gain ${ceiling(share)}.`,
    fix: "Measure the program at several core counts with whyslow scale, and under each build that you have. Use float32 where it is accurate enough.",
    frame: native.callee.name,
    study: "matmul",
  };
});

const garbageCollection = profileRule((answer) => {
  const { collector } = answer.evidence;
  if (!collector) return null;
  const share = shareOf(collector, answer);
  return {
    rule: "garbage-collection",
    severity: "info",
    title: `Collecting garbage takes ${formatPercent(share)} of the time`,
    evidence: `The collector takes ${describeTime(collector, answer)}. It is native code already; allocating less gains ${ceiling(share)}.`,
    fix: "Reuse objects and arrays in the hottest loops. node --heap-prof shows which functions allocate.",
    frame: collector.callee.name,
  };
});

const waiting = profileRule((answer) => {
  const { waiting: found } = answer.evidence;
  if (!found) return null;
  const share = shareOf(found, answer);
  return {
    rule: "waiting",
    severity: "info",
    title: `${formatPercent(share)} of the time is spent waiting, not computing`,
    evidence: `${ownerAndPlace(found)} waits, mostly in ${located(found.callee)}, for ${describeTime(found, answer)}. A compiler or a faster processor cannot help. If it waits for other threads or processes, the work is in those, and this profile may not show it. Not waiting gains ${ceiling(share)}.`,
    fix: "Profile what it waits for. For Python, py-spy record --subprocesses samples every thread and child process.",
    frame: found.callee.name,
  };
});

const imports = profileRule((answer) => {
  const { imports: found } = answer.evidence;
  if (!found) return null;
  const share = shareOf(found, answer);
  return {
    rule: "imports",
    severity: "info",
    title: `Importing modules takes ${formatPercent(share)} of the time`,
    evidence: `Imports take ${describeTime(found, answer)}. A process pays that once, whatever the size of its data, and a compiler cannot help. Doing without them gains ${ceiling(share)}.`,
    fix: "Profile a longer run, to see the work itself. If the script is started for each of many inputs, let one process take them all. python -X importtime lists each module's cost.",
    frame: found.callee.name,
  };
});

export const REMARKS = [nativeCode, waiting, garbageCollection, imports];
