/** What is pinned of a Report that was timed just now. */
import { keyed, masked, shapeOf } from "./views";

type Fields = Record<string, unknown>;

const MEASURED = [
  // Even the calls in the tree: a sample repeats its work until it is long enough to time.
  /^\.(format|created|machine|frames|tree|lanes)$/,
  /(?<!params)\.(seconds|busy|phases|rate|spread|matrixShare|examplesPerSecond)$|[a-z]Seconds$/,
  /\.quicker\.(measured|predicted)$/,
  // Rounding errors, which any new order of sums changes. `agrees` says that they are small.
  /\.checks\..*\.(error|reconstruction|orthogonality)$/,
];

/** Lists go by variant, since a machine with a GPU has more of them. Findings rest on times. */
export function timedView(report, patterns: RegExp[] = []) {
  const { findings, variants, scaling, sizes, answer, pruned, ...rest } = report;
  const byVariant = (items?: Fields[]) => items && keyed(items, ({ variant }) => variant);
  const view = {
    ...rest,
    findings: Array.isArray(findings) && "<list>",
    baseline: variants[0]?.id,
    variants: keyed(
      variants.map((each) => ({ ...each, samples: each.seconds.length })),
      ({ id }) => id,
    ),
    // Of a kernel, whichever variant was fastest is swept.
    scaling:
      report.study === "kernel"
        ? shapeOf(scaling)
        : keyed<Fields>(scaling, ({ variant, workers }) => `${variant} on ${workers}`),
    sizes: sizes && shapeOf(sizes),
    answer: { ...answer, checks: byVariant(answer.checks), compared: byVariant(answer.compared) },
    pruned: { resolution: shapeOf(pruned.resolution) },
  };
  return masked(JSON.parse(JSON.stringify(view)), [...MEASURED, ...patterns]) as typeof view;
}

/** Tolerances. Losses are rounded to four digits, and whichever variant was fastest does the training. */
export const FLOAT32 = 1e-5;
export const TRAINING = 1e-3;
