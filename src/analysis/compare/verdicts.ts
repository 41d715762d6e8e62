/** A comparison's verdicts, in words. */
import { formatPercent, formatRatio, plural } from "../../report/format";
import { largest } from "../statistics";
import { hiddenBy, LEAST_EFFECT, LEAST_EFFECT_OF_ONE_RUN, type Judgement } from "./judge";
import { judgementsOf, type TimingComparison } from "./workloads";

export function verdictWords({ verdict, interval }: Judgement): string {
  if (!interval) return verdict === "same" ? "too close to call" : `likely ${verdict}`;
  if (verdict !== "same") return verdict;
  const [low, high] = interval;
  return low <= 1 && high >= 1
    ? "no difference beyond noise"
    : `no clear difference of ${formatPercent(LEAST_EFFECT)}`;
}

/** How many times faster or slower. */
export function times({ speedUp }: Judgement): string {
  return formatRatio(Math.max(speedUp, 1 / speedUp));
}

function sentenceOn(
  { sides, workloads }: TimingComparison,
  side: number,
  atFaceValue?: true,
): string {
  const [name, baseline] = [`“${sides[side]}”`, `“${sides[0]}”`];
  if (workloads.some(({ cells }) => cells[side]?.flaw === "wrong answer"))
    return `${name} gives a wrong answer`;
  const judged = workloads.flatMap(({ cells }) => cells[side]?.against ?? []);
  if (judged.length === 0) return `${name} and ${baseline} have no timing in common`;
  const clear = judged.filter(({ verdict }) => verdict !== "same");
  if (clear.length === 0) {
    if (!atFaceValue && judged.every(hiddenBy))
      return `Cannot tell whether ${name} is faster or slower than ${baseline}`;
    return judged.some(({ interval }) => interval)
      ? `No difference beyond noise between ${baseline} and ${name}`
      : `${baseline} and ${name} are too close to call from single runs`;
  }
  const is = clear.some(({ interval }) => interval) ? "is" : "is likely";
  if (judged.length === 1)
    return `${name} ${is} ${times(clear[0])} ${clear[0].verdict} than ${baseline}`;
  const slower = clear.filter(({ verdict }) => verdict === "slower").length;
  const faster = clear.length - slower;
  const of = `of ${plural(judged.length, "workload")}`;
  return slower > 0 && faster > 0
    ? `${name} ${is} slower than ${baseline} on ${slower} and faster on ${faster} ${of}`
    : `${name} ${is} ${clear[0].verdict} than ${baseline} on ${clear.length} ${of}`;
}

/** One for each side but the baseline, with no full stop. */
export function verdictSentences(comparison: TimingComparison, atFaceValue?: true): string[] {
  return comparison.sides
    .slice(1)
    .map((_, index) => sentenceOn(comparison, index + 1, atFaceValue));
}

/** How the verdicts were reached, and what they cannot show. */
export function methodNotes(comparison: TimingComparison): string[] {
  const judged = judgementsOf(comparison);
  const hidden = largest(judged.map((each) => hiddenBy(each) ?? 0));
  const corrected = judged.length > 1 ? `, corrected for ${judged.length} comparisons` : "";
  return [
    judged.some(({ interval }) => interval) &&
      `Times are medians, with 95% intervals on the speed-up${corrected}. A verdict needs the whole interval beyond ${formatPercent(LEAST_EFFECT)}.`,
    judged.some(({ interval }) => !interval) &&
      `A single run has no interval: a gap under ${formatPercent(LEAST_EFFECT_OF_ONE_RUN)} is too close to call, and a wider one is only likely. Repeat the runs to be sure.`,
    hidden > 0 &&
      `The noise could hide a difference of up to ${formatRatio(hidden)}. Take more samples, on an idle machine.`,
    ...comparison.notes,
  ].filter((note) => note !== false);
}
