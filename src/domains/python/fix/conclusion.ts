/** The kept fixes as one patch, checked and timed together against the original. */
import { product } from "../../../analysis/statistics";
import type { Variant } from "../../../report/schema";
import { ORIGINAL, PATCHED, type FixAnswer, type Gain } from "../attempts";
import { diffOf } from "../diff";
import { gainOf, type Evaluator, type Result } from "./evaluator";
import type { Version } from "./files";
import type { Timing } from "./timing";
import type { Search } from "./search";

export interface Conclusion {
  answer: FixAnswer;
  /** The original and the patched program, where whole runs of both were timed. */
  variants: Variant[];
}

/** One fix has been timed against the original already. Null if several fail together. */
export async function together(
  search: Search,
  evaluator: Evaluator,
  original: Version,
): Promise<Result | null | undefined> {
  if (search.kept.length < 2) return search.kept[0];
  const edit = { files: search.patched, checked: { agrees: true } };
  const [{ timing, checked }] = await evaluator.whole.time(original, [edit]);
  if (timing?.judgement.verdict !== "faster") return null;
  const { baselinePeakBytes } = evaluator.whole;
  return { ...checked, ...gainOf(timing), kept: true, reason: "", timing, baselinePeakBytes };
}

function variantsOf({ before, after }: Timing): Variant[] {
  const common = { job: "Your program", backend: "external" as const, workers: 1, counters: {} };
  return [
    {
      ...common,
      id: ORIGINAL,
      label: ORIGINAL,
      description: "as you wrote it",
      seconds: before,
      agrees: null,
    },
    {
      ...common,
      id: PATCHED,
      label: PATCHED,
      description: "with the fixes that were kept",
      seconds: after,
      agrees: true,
    },
  ];
}

/** `whole` is undefined where the work was interrupted before the fixes were timed together. */
export function conclude(
  { attempts, kept, patched }: Search,
  original: Version,
  whole: Result | null | undefined,
  isWritten: boolean,
): Conclusion {
  if (kept.length === 0 || whole === null) {
    const reason = "It passed when it was tried, but the fixes together did not.";
    const fixes = attempts.map((attempt) =>
      attempt.kept ? { ...attempt, kept: false, reason } : attempt,
    );
    return { answer: { fixes, patch: "" }, variants: [] };
  }
  const measured = whole ?? (kept.length === 1 ? kept[0] : undefined);
  const { speedup, interval, predicted }: Gain = measured ?? {
    speedup: product(kept.map((each) => each.speedup ?? 1)),
    predicted: true,
  };
  const memory = { peakBytes: measured?.peakBytes, originalPeakBytes: measured?.baselinePeakBytes };
  return {
    answer: {
      fixes: attempts,
      patch: diffOf(original, patched),
      patched: { speedup, interval, predicted, ...memory, written: isWritten || undefined },
    },
    variants: measured?.timing ? variantsOf(measured.timing) : [],
  };
}
