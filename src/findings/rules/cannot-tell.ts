/** What is said in place of advice on cores, where the times cannot carry it. */
import { groupBy } from "../../analysis/lists";
import { namesOfCurves, type Curve } from "../../analysis/scaling";
import { formatSpeedUp } from "../../analysis/variants";
import { capitalised, formatPercent, formatSeconds, plural } from "../../report/format";
import type { Finding } from "../../report/schema";
import { doubtOnCores, type Doubt } from "../worthwhile-cores";

const WORDING: Record<Doubt["kind"], { why: string; fix: string }> = {
  "wrong answer": {
    why: "the output differs",
    fix: "Make the runs give the same answer first.",
  },
  "too short": {
    why: "the work is too short to measure scaling",
    fix: "Time it on a larger input, of the size that you really run.",
  },
  busy: {
    why: "the machine was too busy",
    fix: "Run it again on an idle machine, or in a job that has its cores to itself.",
  },
  noise: {
    why: "the times are too noisy",
    fix: "Take more samples, or time longer runs, on an idle machine.",
  },
};

function detailOf({ unit }: Curve, { kind, point }: Doubt): string {
  const on = `on ${plural(point.workers, unit)}`;
  if (kind === "wrong answer") return `it printed another answer ${on}`;
  if (kind === "busy")
    return `${on}, other programs took ${formatPercent((point.taken ?? 0) / point.workers)} of the time`;
  return kind === "noise"
    ? `the speed-up ${on} is ${formatSpeedUp(point.speedUp)}, which may or may not pay`
    : `it takes ${formatSeconds(point.seconds.value)}, so starting the work is much of what was timed`;
}

/** A sentence on each curve that is in doubt. */
export function describeDoubts(curves: readonly Curve[]): string[] {
  const detail = (curve: Curve): string | null => {
    const doubt = doubtOnCores(curve);
    return doubt && detailOf(curve, doubt);
  };
  return groupBy(curves, detail).flatMap(([text, alike]) =>
    text ? `${capitalised(namesOfCurves(alike))}: ${text}.` : [],
  );
}

/** Null unless the first curve, which the advice would be for, is in doubt. */
export function cannotTell(curves: readonly Curve[]): Finding | null {
  const doubt = curves.length > 0 && doubtOnCores(curves[0]);
  if (!doubt) return null;
  const { why, fix } = WORDING[doubt.kind];
  const unit = curves[0].external ? curves[0].unit : "core";
  return {
    rule: "cores-to-request",
    severity: "info",
    title: `Cannot tell how many ${unit}s to ask for: ${why}`,
    evidence: describeDoubts(curves).join(" "),
    fix,
    view: "scaling",
  };
}
