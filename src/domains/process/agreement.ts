/** Whether every command, at every core count, printed what the first did on the fewest cores. */
import { sameOutput, type Difference } from "./same-output";
import type { Slot } from "./sweep";

export interface Check {
  /** Absent where that is not known. */
  agrees?: boolean;
  difference?: Difference;
  /** Why a difference does not count as a wrong answer. */
  excuse?: "one run" | "some runs" | "set-up" | "too long";
}

/** Lines that tell how a run was set up, or what one worker did, and so differ with good reason. */
const SET_UP = new RegExp(
  [
    String.raw`\b(?:worker|thread|rank|process|proc|cpu|core|task|pid)[ #:=_-]{0,3}\d`,
    String.raw`\b(?:per|each) (?:worker|thread|rank|process|core)`,
    String.raw`\b(?:chunks?|serial(?:ly)?|sequential(?:ly)?|in parallel|version|host(?:name)?|memory|rss|\w{0,8}blas|mkl)\b`,
  ].join("|"),
  "i",
);
const NAMES_CORES = /thread|core|cpu|worker|proc|rank|job|task|\b-?(?:np|nt|j)\b/i;

/** Blanked, so that the other lines keep their numbers. */
function withoutSetUp(text: string): string {
  return text.replace(/.+/g, (line) => (SET_UP.test(line) ? "" : line));
}

function compare(reference: Slot, slot: Slot, output: string): Check {
  const originals = reference.outputs.map(({ text }) => text);
  // "4 threads" reads as "1 thread" does.
  const isExcused = (expected: string, actual: string, line: string): boolean =>
    NAMES_CORES.test(line) &&
    ((expected === String(reference.cores) && actual === String(slot.cores)) ||
      [`${expected}s`, `${expected}es`].includes(actual));
  const strict = sameOutput(originals, output, { isExcused });
  if (strict.agrees !== false) return { agrees: strict.agrees ?? undefined };

  // Workers finish in any order, which runs on fewer cores do not show.
  const allowance = { isExcused, anyOrder: slot.cores > reference.cores };
  const { agrees } = sameOutput(originals, output, allowance);
  if (agrees !== false) return { agrees: agrees ?? undefined };
  const { difference } = sameOutput(originals.map(withoutSetUp), withoutSetUp(output), allowance);
  return difference ? { agrees, difference } : { difference: strict.difference, excuse: "set-up" };
}

function checkOne(reference: Slot, slot: Slot): Check {
  const texts = [...new Set(slot.outputs.map(({ text }) => text))];
  const all = [...reference.outputs, ...slot.outputs];
  if (all.some(({ isDigest }) => isDigest))
    return all.every(({ text }) => text === texts[0]) ? { agrees: true } : { excuse: "too long" };
  const checks = texts.map((text) => compare(reference, slot, text));
  const wrong = checks.find(({ agrees }) => agrees === false);
  if (!wrong) return checks.find(({ agrees }) => !agrees) ?? checks[0];
  const { difference } = wrong;
  if (reference.outputs.length < 2) return { difference, excuse: "one run" };
  // What seldom varies may not have varied in the reference's few runs.
  return checks.every(({ agrees }) => agrees === false)
    ? wrong
    : { difference, excuse: "some runs" };
}

function referenceOf(slots: readonly Slot[]): Slot | undefined {
  const own = slots.filter(({ command }) => command === slots[0].command);
  return own.filter(({ outputs }) => outputs.length > 0).toSorted((a, b) => a.cores - b.cores)[0];
}

/** The reference is borne out when another matches it. */
export function checkAnswers(slots: readonly Slot[]): Map<Slot, Check> {
  const reference = referenceOf(slots);
  if (!reference) return new Map();
  const others = slots.filter((slot) => slot !== reference && slot.outputs.length > 0);
  const checks = new Map(others.map((slot) => [slot, checkOne(reference, slot)]));
  return checks.set(reference, [...checks.values()].find(({ agrees }) => agrees) ?? {});
}

/** The reference, if it ran once and some output differs from it. */
export function toConfirm(slots: readonly Slot[]): Slot | undefined {
  const reference = referenceOf(slots);
  if (reference?.outputs.length !== 1) return undefined;
  const checks = [...checkAnswers(slots).values()];
  return checks.some(({ excuse }) => excuse === "one run") ? reference : undefined;
}
