/** From a recording to its causes, the greatest gain first. */
import { describeHot } from "./causes/hot-line/detect";
import type { Found } from "./causes/detector";
import { DETECTORS } from "./causes/detectors";
import { Program, secondsOf } from "./program/program";
import type { Recording } from "./recording";
import type { Rewrites } from "./rewrite";

export type { Found };

export interface Diagnosis {
  program: Program;
  causes: Found[];
  /** Those that another cause explains better. Their rewrites may still be the ones that work. */
  superseded: Found[];
  /** How many detectors threw. */
  failed: number;
}

const LEAST_SHARE = 0.04;
const LEAST_HOT_SHARE = 0.1;
const MOST_CAUSES = 12;
const MOST_HOT_LINES = 3;

/** Whether most of the time of `inner` is also that of `outer`. */
function covers(program: Program, outer: readonly Found[], inner: Found): boolean {
  const theirs = new Set(outer.flatMap(({ region }) => program.activitiesIn(region)));
  const own = program.activitiesIn(inner.region);
  return secondsOf(own.filter((activity) => theirs.has(activity))) > secondsOf(own) / 2;
}

const byGain = (a: Found, b: Found): number => b.saving - a.saving;

/** Source can take any shape, and a fault in one rule must not cost the user a run of hours. */
function attempt<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}

export function diagnose(recording: Recording, detectors = DETECTORS): Diagnosis {
  const program = new Program(recording);
  const results = detectors.map((detect) => attempt(() => detect(program)));
  const failed = results.filter((causes) => causes === null).length;
  const all = results
    .flatMap((causes) => causes ?? [])
    .filter(({ saving }) => saving >= LEAST_SHARE * program.wall)
    .toSorted(byGain);
  const isSuperseded = (cause: Found, at: number): boolean =>
    all.some((other, otherAt) => {
      const outranks =
        other.rule === cause.rule
          ? otherAt < at
          : other.supersedes.includes(cause.rule) && other.saving > cause.saving / 3;
      return outranks && covers(program, [other], cause);
    });
  const superseded = all.filter(isSuperseded);
  const named = all.filter((cause) => !superseded.includes(cause)).slice(0, MOST_CAUSES);

  // More cores would leave a hot line as unexplained as it was.
  const explaining = named.filter(({ rule }) => rule !== "single-threaded");
  const hot = program.hot
    .filter(
      ({ seconds }, at) => seconds >= LEAST_HOT_SHARE * program.wall || (at < 2 && seconds > 0),
    )
    .map((statement) => describeHot(program, statement))
    .filter((line) => explaining.length === 0 || line.seconds >= LEAST_HOT_SHARE * program.wall)
    .filter((line) => !covers(program, explaining, line))
    .slice(0, MOST_HOT_LINES);
  return { program, causes: [...named, ...hot].toSorted(byGain), superseded, failed };
}

/** A cause's rewrites, unless its file cannot be written back byte for byte. */
export function rewritesOf({ program }: Diagnosis, cause: Found): Rewrites {
  if (program.module(cause.file)?.text.includes("\ufffd"))
    return { candidates: [], obstacle: "The file is not in UTF-8." };
  return attempt(cause.rewrites) ?? { candidates: [], obstacle: "whyslow failed to write one." };
}
