/** Time in the user's own lines, or in one call of theirs. A profile can seldom show it to be waste. */
import { placeOf } from "../../../analysis/library";
import { fix, snippet } from "../../../findings/fix";
import {
  formatAmount,
  formatCount,
  formatPercent,
  formatRatio,
  plural,
} from "../../../report/format";
import type { Answer, Evidence, Pattern } from "../answer";
import { withoutPrivateText } from "../privacy";
import compileLoop from "../snippets/compile_loop.py?raw";
import joinOnce from "../snippets/join_once.py?raw";
import lookUpInDict from "../snippets/look_up_in_dict.py?raw";
import useProcesses from "../snippets/use_processes.py?raw";
import { calleeName, located, patternRule } from "./common";

type Hottest = NonNullable<Evidence["hottest"]>;

const COMPILE_FIX = fix(
  "If it is a loop over numbers, write it with whole arrays, or compile it:",
  snippet("python", compileLoop),
);
const NEEDLESS_WORK =
  "Look for work that it need not do: a result computed again, a search through a list where a map would do, or a copy made inside a loop.";
export const JOIN_FIX = fix(
  "Collect the pieces in a list, and join them once:",
  snippet("python", joinOnce),
);

/** Many short calls, and little time between them, can only be an interpreted loop. */
export function isInterpreted({ python, inner, time, calls }: Hottest): boolean {
  const loopsInside = inner >= 20 * (calls ?? 0);
  return python && time < (loopsInside ? 8e-6 : 2e-6) * inner;
}

export function isRecursion({ recursiveCalls = 0, calls }: Hottest): boolean {
  return recursiveCalls >= Math.max(44_000, 100 * (calls ?? 0));
}

/** One long call and many repeated ones need different fixes. */
function aboutCalls({ calls, callee, owner = callee }: Pattern): string {
  const isPython = owner.place.endsWith(".py");
  if (calls === null)
    return ` Samples cannot tell one slow call from many repeated ones${isPython ? ": cProfile counts them" : ""}.`;
  return calls >= 20 ? " If the calls repeat their arguments, compute each result once." : "";
}

/** A sentence on the busiest line, if the profile has lines. */
function aboutLines({ lines: [top] = [], evidence }: Answer): string {
  if (!top) return "";
  const place = placeOf({ name: "", file: withoutPrivateText(top.file), line: top.line }).slice(
    0,
    60,
  );
  return ` The busiest of your lines is ${place}, with ${formatPercent(Math.min(1, top.seconds / (evidence.basis || 1)))}.`;
}

const gil = patternRule("threads", (threads, answer) => {
  const { callee, count, cost } = threads;
  const { hottest } = answer.evidence;
  // Threads in a long NumPy operator or a sleep look the same, and are healthy.
  const isProven = hottest !== undefined && isInterpreted(hottest);
  const doubt = isProven
    ? "Its many short calls show that the time is the interpreter's."
    : "If those lines are large NumPy operations or waits, the threads do overlap.";
  return {
    rule: "gil",
    severity: isProven ? "medium" : "info",
    title: `${count ? `${count} threads` : "Threads"} run Python code in ${calleeName(threads)}, and likely take turns`,
    evidence: `They are in your own Python lines, mostly ${located(callee)}, for ${cost} over all threads. Only the thread that holds the GIL runs Python, and one that waits for it can look busy. ${doubt} To confirm, record with py-spy --gil, or see whether the process uses more than one core. Running at once gains at most ${count ? formatRatio(count) : "the number of threads"}, given as many cores; a compiler helps too, as with numba.njit(nogil=True).`,
    fix: fix("Use processes in place of threads:", snippet("python", useProcesses)),
    study: "power",
  };
});

function isExplained(
  hottest: Hottest,
  { repeats, tinyOps, tinyCalls, threads }: Evidence,
): boolean {
  const named = [
    repeats?.consumers.length ? repeats.callee : undefined,
    tinyOps?.owner,
    threads?.callee,
    tinyCalls?.callee,
    tinyCalls && tinyCalls.time >= hottest.time ? tinyCalls.owner : undefined,
  ];
  return isRecursion(hottest) || named.some((site) => site?.name === hottest.callee.name);
}

const TWO_CAUSES =
  "A profile shows no operators or indexing, so two causes fit. A Python loop over elements would gain much from a compiler. Large array operations, such as @, are already native code and would not; the BLAS build and its threads decide their speed.";

/** What may lie behind a function's own time, in each language but Python. */
const OWN_TIME = {
  R: "R counts loops, arithmetic and indexing as a function's own time. A loop over elements is usually much slower than the same work on whole vectors. Rprof(line.profiling = TRUE) shows the lines.",
  Julia:
    "To see whether its types are inferred, use @code_warntype, and to see whether it allocates, @time.",
  JavaScript:
    "If it is compiled, as hot JavaScript is too, another compiler will gain little, and functions inlined into it count as its own time.",
  other:
    "If it is compiled, check that it was built with optimisation. Functions inlined into it count as its own time.",
};

const ownTime = patternRule("hottest", (hottest, answer) => {
  const { callee, calls, python, withoutArrays, inner, text, percent, cost, mostGain } = hottest;
  if (isExplained(hottest, answer.evidence)) return null;
  const name = calleeName(hottest);
  const lead = `${located(callee)} takes ${cost}, in its own lines${calls ? `, over ${plural(calls, "call")}` : ""}. Speeding those up gains ${mostGain}.${aboutLines(answer)}`;
  const loop = { rule: "python-loop", severity: "info", fix: COMPILE_FIX, study: "ema" } as const;
  if (isInterpreted(hottest)) {
    const remedy = text
      ? "They mostly handle text or dictionaries, which a compiler such as Numba hardly speeds up"
      : "A compiler would help";
    return {
      ...loop,
      severity: !text && hottest.weight >= 0.4 ? "medium" : "info",
      title: `${name} spends ${percent} of the time in a Python loop`,
      evidence: `${lead} It makes ${formatCount(inner)} short calls, so the time is the interpreter's. ${remedy}.`,
      events: inner,
    };
  }
  if (python && withoutArrays) {
    return {
      ...loop,
      title: `${name} spends ${percent} of the time in its own lines, likely in a Python loop`,
      evidence: `${lead} The script uses no array library, so the time is likely the interpreter's, and a compiler would help. An operator can hide a loop too, as x in a_list does, where a set would be faster. To tell, profile it by line with line_profiler.${aboutCalls(hottest)}`,
    };
  }
  const unseen =
    calls === null ? " Built-in functions, and waits in them, count as its lines." : "";
  const toTell = answer.lines
    ? "read that line"
    : "read the function, or profile it by line with line_profiler";
  const causes = `${TWO_CAUSES} To tell, ${toTell}.${unseen}${aboutCalls(hottest)}`;
  if (python && hottest.time >= 0.85 * hottest.total) {
    return {
      ...loop,
      title: `${name} holds ${percent} of the time: either a Python loop or large array operations`,
      evidence: `${lead} ${causes}`,
    };
  }
  return {
    rule: "hot-function",
    severity: "info",
    title: `${name} takes ${percent} of the time by itself`,
    evidence: `${lead} Leading a profile is no fault in itself. ${python ? causes : `${OWN_TIME[answer.evidence.language ?? "JavaScript"]}${aboutCalls(hottest)}`}`,
    fix: NEEDLESS_WORK,
  };
});

/** A search this long goes through thousands of items. */
const LONG_SEARCH_SECONDS = 2e-5;

/** These say more than that a library took the time. */
const MORE_SPECIFIC = [
  "repeats",
  "tinyCalls",
  "tinyOps",
  "lookups",
  "reads",
  "compiling",
  "loading",
  "threads",
  "native",
  "waiting",
] as const;

function hasBetterRule({ evidence, gpu }: Answer): boolean {
  const { libraryCall, hottest } = evidence;
  const isOutweighed = (hottest?.time ?? 0) > (libraryCall?.time ?? 0);
  return isOutweighed || gpu !== undefined || MORE_SPECIFIC.some((name) => evidence[name]);
}

const libraryCall = patternRule("libraryCall", (call, answer) => {
  const { callee, calls, does, time, percent, cost, mostGain, ownerName, ownerAndPlace } = call;
  if (hasBetterRule(answer)) return null;
  const common = { rule: "hot-function", severity: "info" } as const;
  const lead = `${ownerAndPlace} spends ${cost}, in ${calls ? `${plural(calls, "call")} of ` : ""}${located(callee)}${calls && calls > 1 ? `, at ${formatAmount(time / calls, answer.unit)} each` : ""}. ${answer.evidence.language ? "" : "That is a library's time, which compiling your code would not shorten. "}Doing without it gains ${mostGain}.${aboutLines(answer)}`;
  if (does === "search" && calls && calls >= 440 && time >= LONG_SEARCH_SECONDS * calls) {
    return {
      ...common,
      severity: "medium",
      title: `${ownerName} spends ${percent} of the time searching a long list`,
      evidence: `${lead} Each call goes through the list from its start.`,
      fix: fix("Build a dictionary once, and look up in that:", snippet("python", lookUpInDict)),
      events: calls,
    };
  }
  const title = `${ownerName} spends ${percent} of the time in ${callee.name}`;
  if (does === "join" && (calls ?? Infinity) >= 87) {
    const evidence = `${lead} Each call copies all that it is given, so a loop that adds to its last result takes quadratic time. To confirm, see whether the result is passed in again.`;
    return { ...common, title: `${title}, and may grow an array`, evidence, fix: JOIN_FIX };
  }
  const evidence = `${lead} Leading a profile is no fault in itself.${aboutCalls(call)}`;
  return { ...common, title, evidence, fix: NEEDLESS_WORK };
});

export const OWN_TIME_RULES = [gil, ownTime, libraryCall];
