/** Causes that lie in how values are asked for, and slow reads without a known cause. */
import { exceedsNoise } from "../../../analysis/statistics";
import { fix } from "../../../findings/fix";
import {
  formatBytes,
  formatCount,
  formatRatio,
  formatSeconds,
  plural,
  sentences,
} from "../../../report/format";
import type { Finding } from "../../../report/schema";
import type { DatasetFacts, Range, Trial } from "../answer";
import { chunksFor, costOf } from "../cost";
import { HAS, isJudged, isMeasurable } from "../layout/causes";
import { formatRanges, SELECTION_PARAMETER, spanOf, termsOf, wholeOf } from "../selection";
import { slowReads, type SlowRead } from "../slow-reads";
import readOneByOne from "../snippets/read_one_by_one.py?raw";
import readUnstrided from "../snippets/read_unstrided.py?raw";
import { shortPath } from "../tables";
import { rechunkFix } from "./chunk-fixes";
import { withPlugins } from "./code";
import { measuredCost, named, type Context, type Hdf5Rule, type TriedFix } from "./context";

const CLEAR_GAIN = 2;

function clearGain(context: Context, path: string, kind: Trial["fix"]): TriedFix | null {
  const tried = context.tried(path, kind);
  return tried && tried.gain.value >= CLEAR_GAIN && exceedsNoise(tried.gain) ? tried : null;
}

/** With each loop variable at zero, so that the code runs as it stands. */
function fixedTerms(ranges: readonly Range[], shape: readonly number[]): string[] {
  return termsOf(
    ranges.map((range) => ({ ...range, start: range.start ?? 0 })),
    shape,
  );
}

const indexing = (terms: readonly string[]): string => `np.s_[${terms.join(", ")}]`;

export const stridedRead: Hdf5Rule = (context) => {
  const dataset = context.answer.datasets.find(({ selection }) => selection);
  const tried = dataset && clearGain(context, dataset.path, "unstrided");
  if (!dataset?.selection || !tried) return null;
  const { path, shape, selection } = dataset;
  const span = spanOf(selection);
  const steps = selection
    .filter(({ count }, axis) => count > 1 || shape[axis] === 1)
    .map(({ step }) => (step > 1 ? `::${step}` : ":"));
  return {
    rule: "strided-read",
    severity: "high",
    title: `${named(path)}${formatRanges(selection, shape)} is slower than reading all that it skips`,
    evidence: sentences(
      "In a chunked dataset, HDF5 places the values of a selection with a step one at a time.",
      measuredCost(context.workload(path, "selection"), "one read"),
      tried.sentence,
    ),
    fix: fix(
      `Read without the step, and take it in NumPy. That needs ${formatBytes(costOf(dataset, span).wanted)} of memory; if that is too much, go in blocks.`,
      context.python(withPlugins(readUnstrided, dataset.filters), path, {
        span: indexing(fixedTerms(span, shape)),
        steps: indexing(steps),
      }),
    ),
    path,
    variant: tried.variant,
    view: "reads",
  };
};

export const interleavedSources: Hdf5Rule = (context) =>
  context.answer.datasets.map((dataset) => {
    const { path, shape, selection } = dataset;
    const tried = clearGain(context, path, "one-by-one");
    const ranges = selection ?? wholeOf(shape);
    const axis = ranges.findIndex(({ count }) => count > 1);
    if (!tried || axis < 0) return null;
    const { count, step } = ranges[axis];
    const start = ranges[axis].start ?? 0;
    return {
      rule: "interleaved-sources",
      severity: selection ? "high" : "medium",
      title: `${named(path)}${formatRanges(ranges, shape)} is put together one value at a time`,
      evidence: sentences(
        `It is a virtual dataset, and a read of several indices of axis ${axis} has another shape in memory than in each source. HDF5 then places every value on its own.`,
        measuredCost(context.workload(path, "selection", "whole"), "one read"),
        tried.sentence,
      ),
      fix: fix(
        `Read one index of axis ${axis} at a time:`,
        context.python(withPlugins(readOneByOne, dataset.filters), path, {
          indices: `range(${start}, ${start + count * step}, ${step})`,
          selections: `[${indexing(fixedTerms(ranges, shape).with(axis, "n"))} for n in indices]`,
          axis: String(shape.slice(0, axis).filter((size) => size === 1).length),
        }),
      ),
      path,
      variant: tried.variant,
      view: "reads",
    };
  });

export function againstYardstick({ workload, yardstick }: SlowRead): string {
  const { seconds, plainSeconds } = yardstick;
  const part = workload.partial ? "the first part of " : "";
  return `Measured: ${part}${workload.pattern} took ${formatSeconds(seconds)}. As many bytes of those values, stored end to end and compressed alike, take ${formatSeconds(plainSeconds)}.`;
}

function cure(context: Context, { dataset, ranges }: SlowRead): string {
  // For a virtual dataset, the yardstick was that very cure: the same values in a dataset of their own.
  if (dataset.sources || clearGain(context, dataset.path, "rechunk"))
    return rechunkFix(context, dataset, chunksFor(dataset, ranges));
  return "whyslow has no tested cure for it. If you read these values more than once, keep them in memory or in a plain dataset.";
}

/** The net beneath the named causes. */
export function slowReadFindings(context: Context, earlier: readonly Finding[]): Finding[] {
  const isExplained = ({ dataset, isAsked }: SlowRead): boolean =>
    HAS.tinyChunks(dataset) ||
    HAS.oversizedChunks(dataset) ||
    earlier.some(
      ({ path, rule, severity }) =>
        path === dataset.path && (severity !== "info" || (!isAsked && rule === "read-direction")),
    );
  const unexplained = slowReads(context.answer).filter((read) => !isExplained(read));
  // Nearly every large array has a slow direction, so only the worst is named.
  const direction = unexplained.find(({ isAsked }) => !isAsked);
  return unexplained
    .filter((read) => read.isAsked || read === direction)
    .map((read) => {
      const { dataset, ranges, workload, yardstick, isAsked } = read;
      const { path } = dataset;
      const tried = isAsked ? context.tried(path, "rechunk") : null;
      const { chunks } = costOf(dataset, ranges);
      return {
        rule: "slow-read",
        severity: isAsked ? "medium" : "info",
        title: `${named(path)}${workload.pattern} takes ${formatRatio(yardstick.seconds / yardstick.plainSeconds)} as long as its bytes need`,
        evidence: sentences(
          againstYardstick(read),
          dataset.sources &&
            `It is a virtual dataset, over ${plural(dataset.sources.count, "source")}.`,
          chunks > 1 && `It meets ${formatCount(chunks)} chunks.`,
          isAsked
            ? "None of the causes that whyslow knows fits."
            : "It matters only if you read so.",
          tried?.sentence,
        ),
        fix: isAsked ? cure(context, read) : `If you do, give it as ${SELECTION_PARAMETER}.`,
        path,
        variant: tried?.variant,
        view: "reads",
      };
    });
}

function whyUnjudged({ sources }: DatasetFacts): string {
  if (!sources?.elsewhere)
    return "Some of them are missing, are virtual themselves, or are beyond what whyslow can read.";
  return `Of its ${plural(sources.count, "source")}, ${formatCount(sources.elsewhere)} lie in other files. The command looks at those in the same folder or below it, and the page at none; sources must also be laid out alike.`;
}

export const unjudgedSources: Hdf5Rule = ({ answer }) => {
  const dataset = answer.datasets.find(
    (each) => each.sources && !isJudged(each) && !isMeasurable(each),
  );
  if (!dataset) return null;
  const example = answer.links?.find(({ path }) => path === dataset.path)?.target;
  return {
    rule: "unjudged-sources",
    severity: "info",
    title: `The sources of ${named(dataset.path)} were not judged`,
    evidence: sentences(
      "It is a virtual dataset, so it is only as fast as they are.",
      whyUnjudged(dataset),
      example && `One is ${shortPath(example)}.`,
    ),
    fix: dataset.sources?.elsewhere ? "Run whyslow on one of those files." : "",
    path: dataset.path,
    view: "answer",
  };
};
