/** Where the time is, when the file can hardly say whether that is a fault. */
import { fix, snippet } from "../../../findings/fix";
import { formatCount, formatPercent, formatRatio } from "../../../report/format";
import type { Answer } from "../answer";
import compileLoop from "../snippets/compile_loop.py?raw";
import useProcesses from "../snippets/use_processes.py?raw";
import { ceiling, describeTime, located, ownerAndPlace, profileRule, shareOf } from "./judge";

const COMPILE_FIX = fix(
  "If it is a loop, write it with whole arrays, or compile it:",
  snippet("python", compileLoop),
);

const gil = profileRule((answer) => {
  const { threads } = answer.evidence;
  if (!threads) return null;
  const { callee, count } = threads;
  return {
    rule: "gil",
    // Threads in a long NumPy operator or a sleep look the same, and are healthy.
    severity: "info",
    title: `${count} threads run Python code in ${callee.name}, and likely take turns`,
    evidence: `They are in your own Python lines, mostly ${located(callee)}, for ${describeTime(threads, answer)} over all threads. Only the thread that holds the GIL runs Python, and one that waits for it looks busy here. If those lines are large NumPy operations or waits, the threads do overlap. To confirm, record with py-spy --gil, or see whether the process uses more than one core. Running at once gains at most ${formatRatio(count)}, given as many cores; a compiler helps too, as with numba.njit(nogil=True).`,
    fix: fix("Use processes in place of threads:", snippet("python", useProcesses)),
    frame: callee.name,
  };
});

function isExplained({ evidence: { hottest, repeats, tinyOps, threads } }: Answer): boolean {
  const named = [
    repeats?.consumers.length ? repeats.callee : undefined,
    tinyOps?.owner,
    threads?.callee,
  ];
  return named.some((site) => site?.name === hottest?.callee.name);
}

const ownTime = profileRule((answer) => {
  const { hottest } = answer.evidence;
  if (!hottest || isExplained(answer)) return null;
  const { callee, calls, python, inner } = hottest;
  const share = shareOf(hottest, answer);
  const lead = `${located(callee)} takes ${describeTime(hottest, answer)}, in its own lines${calls ? `, over ${formatCount(calls)} ${calls === 1 ? "call" : "calls"}` : ""}. Speeding those up gains ${ceiling(share)}.`;
  const common = { frame: callee.name, severity: "info" } as const;
  // Many short calls, and little time between them, can only be an interpreted loop.
  if (python && inner > 0 && hottest.time < 2e-5 * inner) {
    return {
      ...common,
      rule: "python-loop",
      severity: share >= 0.5 ? "medium" : "info",
      title: `${callee.name} spends ${formatPercent(share)} of the time in a Python loop`,
      evidence: `${lead} It makes ${formatCount(inner)} short calls, so the time is the interpreter's, and a compiler would help.`,
      fix: COMPILE_FIX,
      study: "ema",
      events: inner,
    };
  }
  const twoCauses =
    "A profile shows no operators or indexing, so two causes fit. A Python loop over elements would gain much from a compiler. Large array operations, such as @, are already native code and would not; the BLAS build and its threads decide their speed. To tell, read the function, or profile it by line with line_profiler.";
  if (python && hottest.time >= 0.85 * hottest.total) {
    return {
      ...common,
      rule: "python-loop",
      title: `${callee.name} holds ${formatPercent(share)} of the time: either a Python loop or large array operations`,
      evidence: `${lead} ${twoCauses}`,
      fix: COMPILE_FIX,
      study: "ema",
    };
  }
  const counts =
    calls === null
      ? ` Samples cannot tell one slow call from many repeated ones${python ? ": cProfile counts them" : ""}.`
      : "";
  return {
    ...common,
    rule: "hot-function",
    title: `${callee.name} takes ${formatPercent(share)} of the time by itself`,
    evidence: `${lead} Leading a profile is no fault in itself.${counts} ${python ? twoCauses : "If it is compiled, as hot JavaScript is too, another compiler will gain little, and functions inlined into it count as its own time."}`,
    fix: "Look for work that it need not do: a result computed again, a search through a list where a map would do, or a copy made inside a loop.",
  };
});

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

export const REMARKS = [gil, ownTime, nativeCode, garbageCollection];
