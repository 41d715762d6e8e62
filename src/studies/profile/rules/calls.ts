/** Too many calls: the same work again, or work in pieces too small. */
import { fix, snippet } from "../../../findings/fix";
import {
  formatCount,
  formatNames,
  formatPercent,
  formatSeconds,
  plural,
} from "../../../report/format";
import computeOnce from "../snippets/compute_once.py?raw";
import pandasColumns from "../snippets/pandas_columns.py?raw";
import torchRows from "../snippets/torch_rows.py?raw";
import wholeArrays from "../snippets/whole_arrays.py?raw";
import {
  ceiling,
  describeTime,
  located,
  ownerAndPlace,
  ownerName,
  profileRule,
  severityOf,
  shareOf,
} from "./judge";

const repeatedWork = profileRule((answer) => {
  const { repeats } = answer.evidence;
  if (!repeats?.calls) return null;
  const { callee, calls, rounds, consumers } = repeats;
  const each = calls / rounds;
  const share = shareOf(repeats, answer);
  const isShared = consumers.length > 0;
  const often =
    rounds > 1
      ? `${formatCount(each)} times in each of ${formatCount(rounds)} rounds`
      : `${formatCount(calls)} times`;
  const from = isShared
    ? `${formatNames(consumers)} each call it for themselves, so the same result is likely computed again and again.`
    : "The calls come from one place, so they may well be for different data.";
  return {
    rule: "repeated-work",
    severity: isShared && (each >= 6 || consumers.length >= 4) ? severityOf(share) : "info",
    title: `${callee.name} ${isShared ? "likely repeats its work" : "may repeat its work"}: it is called ${often}`,
    evidence: `${located(callee)} takes ${describeTime(repeats, answer)}, in ${plural(calls, "call")} of ${formatSeconds(repeats.time / calls)}. ${from} With one call a round, the gain is ${ceiling(share * (1 - 1 / each))}; with more distinct inputs it is less. A compiler or more cores would not remove the repeats. A profile holds no arguments: to confirm, print them for one round and count the distinct ones.`,
    fix: fix(
      "Compute each result once, and pass it to the functions that need it:",
      snippet("python", computeOnce),
    ),
    frame: callee.name,
    study: "introgression",
    events: calls,
  };
});

const TINY_ADVICE = {
  pandas: {
    cause:
      "pandas builds objects and checks labels for every row, which costs far more than the arithmetic. Numba cannot compile pandas calls.",
    fix: fix("Compute on whole columns:", snippet("python", pandasColumns)),
  },
  array: {
    cause:
      "At that size a call is nearly all argument checking and dispatch. A compiler such as Numba would also remove it, if it supports what the loop calls.",
    fix: fix("Call it once, on the whole array:", snippet("python", wholeArrays)),
  },
  python: {
    cause:
      "At that size the interpreter's call costs as much as the work in it, so a compiler such as Numba would help too.",
    fix: fix(
      "Replace the loop by operations on a whole array, as here:",
      snippet("python", wholeArrays),
    ),
  },
};

const tinyCalls = profileRule((answer) => {
  const { tinyCalls: tiny, compiling, lookups, reads } = answer.evidence;
  // Those libraries make many small calls of their own, which a printed table cannot tell apart.
  const explained = [compiling, lookups, reads].some(
    (other) => other && shareOf(other, answer) > 0.5,
  );
  if (!tiny || explained) return null;
  const { callee, calls, of } = tiny;
  const share = shareOf(tiny, answer);
  const times = calls === null ? "" : ` ${formatCount(calls)} times`;
  return {
    rule: "tiny-calls",
    severity: severityOf(share, of === "python" ? 0.5 : 0.3),
    title:
      of === "pandas"
        ? `${ownerName(tiny)} goes through a pandas table row by row`
        : `${ownerName(tiny)} calls ${callee.name}${times}, on a tiny piece of work each`,
    evidence: `${ownerAndPlace(tiny)} reaches ${located(callee)}${times}. With the small calls around it that takes ${describeTime(tiny, answer)}. ${TINY_ADVICE[of].cause} Removing these calls gains ${ceiling(share)}, apart from the loop that makes them.${calls === null ? "" : " Profiling adds a cost to every call, so the true share is smaller."}`,
    fix: TINY_ADVICE[of].fix,
    frame: callee.name,
    study: "ema",
    events: calls,
  };
});

const tinyOps = profileRule((answer) => {
  const { tinyOps: tiny } = answer.evidence;
  if (!tiny) return null;
  const share = shareOf(tiny, answer);
  const device = answer.gpu
    ? `The GPU is busy for only ${formatPercent(answer.gpu.busyShare)} of the time, since each operator that computes is a launch of its own.`
    : "On a GPU it would be slower still, since each operator that computes would be a launch of its own.";
  return {
    rule: "tiny-ops",
    severity: severityOf(share),
    title: `${ownerName(tiny)} runs ${formatCount(tiny.operators)} tensor operators of about ${formatSeconds(tiny.median)} each`,
    evidence: `With the interpreter's time between them they take ${describeTime(tiny, answer)}, most of all ${tiny.callee.name}. An operator that short is nearly all dispatch, so ${ownerAndPlace(tiny)} likely loops over elements; record_shapes=True shows their sizes. ${device} The arithmetic is already native code, and a compiler would have to unroll the loop. Larger operators gain ${ceiling(share)}.`,
    fix: fix(
      "Loop only over what depends on the step before, and give each operator a whole row:",
      snippet("python", torchRows),
    ),
    frame: tiny.callee.name,
    study: "ema",
    events: 2 * tiny.operators,
  };
});

export const CALL_RULES = [repeatedWork, tinyCalls, tinyOps];
