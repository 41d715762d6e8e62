/** Too many calls: the same work again, or work in pieces too small. */
import { fix, snippet } from "../../../findings/fix";
import {
  formatAmount,
  formatCount,
  formatNames,
  formatPercent,
  formatSeconds,
  plural,
} from "../../../report/format";
import { JOIN } from "../evidence/library-call";
import cacheCalls from "../snippets/cache_calls.py?raw";
import computeOnce from "../snippets/compute_once.py?raw";
import pandasColumns from "../snippets/pandas_columns.py?raw";
import torchRows from "../snippets/torch_rows.py?raw";
import wholeArrays from "../snippets/whole_arrays.py?raw";
import {
  amdahlBound,
  located,
  patternRule,
  severityOf,
  shareOfWork,
  type Described,
} from "./common";
import { isInterpreted, isRecursion, JOIN_FIX } from "./own-time";

const COMPUTE_ONCE = "Compute each result once, and pass it to the functions that need it";

function whoCalls({ consumers, items, pairwise }: Described<"repeats">): string {
  const names = formatNames(consumers);
  if (items)
    return `${names} calls it twice, and runs as often as there are pairs among ${formatCount(items)} items`;
  if (pairwise) return `${names} calls it twice, as it would for both items of every pair`;
  return consumers.length > 0
    ? `${names} each call it for themselves`
    : "A loop calls it, perhaps on new data each time but perhaps not";
}

const repeatedWork = patternRule("repeats", (repeats, { unit, evidence }) => {
  const { callee, calls, rounds, consumers, items, pairwise, share, weight, cost } = repeats;
  if (!calls) return null;
  const likely = !repeats.doubtful;
  // Among n items, each is in n − 1 pairs.
  const each = pairwise ? Math.sqrt(calls) : calls / (items ?? rounds);
  const often =
    rounds > 1
      ? `${formatCount(calls / rounds)} times in each of ${formatCount(rounds)} rounds`
      : `${formatCount(calls)} times`;
  // Where each of a few callers calls it once, they may as well be stages with inputs of their own.
  const isOnceEach = !items && consumers.length < 6 && each < Math.SQRT2 * consumers.length;
  return {
    rule: "repeated-work",
    severity: likely ? severityOf(isOnceEach ? Math.min(weight, 0.5) : weight) : "info",
    title: `${callee.name} ${likely ? "likely repeats" : "may repeat"} its work: it is called ${often}`,
    evidence: `${located(callee)} takes ${cost}, in ${plural(calls, "call")} of ${formatAmount(repeats.time / calls, unit)}. ${whoCalls(repeats)}, so the same result ${likely ? "is likely" : "may be"} computed again and again${isOnceEach && likely ? ", unless each passes an input of its own, as the layers of a network do" : ""}. One call ${items || pairwise ? "an item" : "a round"} gains ${amdahlBound(share * (1 - 1 / each))}, and less if there are more distinct inputs. A compiler or more cores would not remove the repeats. A profile holds no arguments: to confirm, print them and count the distinct ones.`,
    fix: evidence.language
      ? `${COMPUTE_ONCE}.`
      : fix(`${COMPUTE_ONCE}:`, snippet("python", computeOnce)),
    study: "introgression",
    events: calls,
  };
});

const recursion = patternRule("hottest", (hottest, { evidence: { language } }) => {
  const { callee, recursiveCalls = 0, cost, mostGain } = hottest;
  if (!isRecursion(hottest)) return null;
  const otherwise = language
    ? "nothing is repeated"
    : "the time is the interpreter's and only a compiler would help";
  return {
    rule: "repeated-work",
    severity: "info",
    title: `${callee.name} calls itself ${formatCount(recursiveCalls)} times, and may repeat its work`,
    evidence: `${located(callee)} takes ${cost}. If it meets the same arguments again, keeping its results gains ${mostGain}. If it visits each thing once, as in a walk over a tree, ${otherwise}. To tell, compare that count with the size of its input.`,
    fix: language
      ? "If the arguments repeat, keep the results in a table."
      : fix("If the arguments repeat, keep the results:", snippet("python", cacheCalls)),
    study: "introgression",
  };
});

const TINY_ADVICE = {
  pandas: {
    cause:
      "pandas builds objects and checks labels in every call, which costs far more than the arithmetic. A compiler such as Numba cannot help, since it does not compile pandas.",
    fix: fix(
      "Compute on whole columns, and on groups with groupby's own methods, such as mean:",
      snippet("python", pandasColumns),
    ),
  },
  array: {
    cause:
      "At that size a call is nearly all argument checking and dispatch. A compiler such as Numba would also remove it, if it supports what the loop calls.",
    fix: fix(
      "Call it once, on the whole array, with axis= where it works on rows:",
      snippet("python", wholeArrays),
    ),
  },
  python: {
    cause:
      "At that size the interpreter's call costs as much as the work in it, so a compiler such as Numba would help too.",
    fix: fix(
      "Replace the loop by operations on a whole array, as here:",
      snippet("python", wholeArrays),
    ),
  },
  text: {
    cause:
      "They mostly handle text or dictionaries, which is ordinary in Python, and which a compiler such as Numba hardly speeds up.",
    fix: "If this reads a table, hand the whole file to a parser in native code, such as pandas.read_csv.",
  },
};

function tinyTitle(tiny: Described<"tinyCalls">, times: string): string {
  const { callee, of, walks, calls, ownerName } = tiny;
  if (of === "pandas" && (walks || /^_*[gs]etitem/.test(callee.name))) {
    const piece = callee.name.includes("group") ? "group by group" : "row by row";
    return `${ownerName} ${walks || calls ? "goes" : "may go"} through a pandas table ${piece}`;
  }
  if (walks) return `${ownerName} has NumPy call a Python function for each element or row`;
  const name = of === "pandas" ? "pandas" : callee.name;
  return `${ownerName} calls ${name}${times}, on a tiny piece of work each`;
}

const tinyCalls = patternRule("tinyCalls", (tiny, answer) => {
  const { callee, calls, of, walks, weight, cost, mostGain, ownerAndPlace } = tiny;
  const { compiling, lookups, reads, hottest, threads } = answer.evidence;
  const isPlain = of === "python" || of === "text";
  // Those libraries make many small calls of their own, which a printed table cannot tell apart.
  const inLibrary = [compiling, lookups, reads].some(
    (other) => other && shareOfWork(other, answer) > 0.5,
  );
  // The loop that makes the calls is the better finding, if it takes longer than they do.
  const isInLoop = hottest && isInterpreted(hottest) && hottest.time > tiny.time;
  if (inLibrary || (isPlain && (isInLoop || threads))) return null;
  const times = calls === null ? "" : ` ${formatCount(calls)} times`;
  const reaches = walks
    ? `runs ${located(callee)}${calls === null ? "" : ` over about ${plural(calls, "item")}`}`
    : `calls ${located(callee)}${times}`;
  const doubt =
    answer.functions[0]?.calls === null
      ? "Samples hold no counts: cProfile would confirm them."
      : "Profiling adds a cost to every call, so the true share is smaller.";
  const isProven = of !== "text" && (walks || calls !== null);
  const joins =
    of === "pandas" ? /^(concat|_*init_*)$/.test(callee.name) : !isPlain && JOIN.test(callee.name);
  return {
    rule: "tiny-calls",
    severity: isProven ? severityOf(weight, 0.4) : "info",
    title: tinyTitle(tiny, times),
    evidence: `${ownerAndPlace} ${reaches}. With the small calls around it that takes ${cost}. ${TINY_ADVICE[of].cause} Removing these calls gains ${mostGain}, apart from the loop that makes them. ${doubt}`,
    fix: joins ? JOIN_FIX : TINY_ADVICE[of].fix,
    study: "ema",
    events: calls,
  };
});

const tinyOps = patternRule("tinyOps", (tiny, answer) => {
  const { callee, share, cost, mostGain, ownerName } = tiny;
  const owner = tiny.owner ? located(tiny.owner) : "the program";
  const sizes =
    answer.medianOperand === undefined
      ? "To confirm, record with record_shapes=True; with_stack=True names the function."
      : `A typical operand has ${plural(answer.medianOperand, "element")}.`;
  const device = answer.gpu
    ? `The GPU is busy for only ${formatPercent(answer.gpu.busyShare)} of the time, since each operator that computes is a launch of its own.`
    : "On a GPU it would be slower still, since each operator that computes would be a launch of its own.";
  return {
    rule: "tiny-ops",
    severity: severityOf(share),
    title: `${ownerName} runs ${formatCount(tiny.operators)} tensor operators of about ${formatSeconds(tiny.median)} each`,
    evidence: `With the interpreter's time between them they take ${cost}, most of all ${callee.name}. An operator that short is nearly all dispatch, so ${owner} likely loops over elements. ${sizes} ${device} The arithmetic is already native code, and a compiler would have to unroll the loop. Larger operators gain ${mostGain}.`,
    fix: fix(
      "Loop only over what depends on the step before, and give each operator a whole row:",
      snippet("python", torchRows),
    ),
    study: "ema",
    events: 2 * tiny.operators,
  };
});

export const CALL_RULES = [repeatedWork, recursion, tinyCalls, tinyOps];
