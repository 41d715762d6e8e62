/** Why more workers did not help one curve. */
import type { Curve, CurvePoint } from "../analysis/scaling";
import { formatSpeedUp } from "../analysis/variants";
import { formatPercent, formatRatio, formatSeconds, plural } from "../report/format";
import { doubtOn, realPoints, usesOneCore, WORTHWHILE_EFFICIENCY } from "./worthwhile-cores";

export type CauseKind =
  | "one core"
  | "waiting"
  | "serial part"
  | "imbalance"
  | "contention"
  | "extra threads"
  | "slower with more"
  | "beyond the cores"
  | "slower beyond the cores";

export interface Cause {
  kind: CauseKind;
  curve: Curve;
  /** This curve's own figures, to follow its name. */
  figures: string;
}

function times({ external }: Curve, from: CurvePoint, to: CurvePoint): string {
  const on = plural(from.workers, external ? "core" : "worker");
  return `takes ${formatSeconds(from.seconds.value)} on ${on} and ${formatSeconds(to.seconds.value)} on ${to.workers}`;
}

function oneCore(curve: Curve, point: CurvePoint): [CauseKind, string] {
  const { busy, workers } = point;
  if (!busy) return ["one core", ""];
  if (busy.workers === 0 && curve.external) {
    const share = formatPercent(busy.total / point.seconds.value);
    return ["waiting", `It was computing for ${share} of that time.`];
  }
  if (curve.external) {
    const used = (busy.total / point.seconds.value).toFixed(1);
    return ["one core", `It kept ${used} of the ${workers} busy.`];
  }
  const idle = workers === 2 ? "the other" : `the other ${workers - 1}`;
  return ["one core", `One worker did the work, and ${idle} had none.`];
}

function serialPart({ serialFraction: share, points: [base] }: Curve): [CauseKind, string] {
  if (!share) return ["serial part", ""];
  const of = base.workers > 1 ? ` of its time on ${base.workers}` : "";
  const fitted = `Amdahl's law, fitted to these times, makes ${formatPercent(share)}${of} serial`;
  return [
    "serial part",
    `${fitted}, and predicts at most ${formatRatio(1 / share)} on any number of cores.`,
  ];
}

/** The fastest point, if `point` is plainly slower than it. */
function peakBefore(curve: Curve, point: CurvePoint): CurvePoint | undefined {
  const peak = realPoints(curve).reduce((a, b) => (b.seconds.value < a.seconds.value ? b : a));
  return point.seconds.low > 1.2 * peak.seconds.high ? peak : undefined;
}

/** Shares of all the workers' time, at one worker count, that bought nothing. */
function lostTime(
  base: CurvePoint,
  point: CurvePoint,
): Record<"serial" | "imbalance" | "contention", number> | null {
  if (!base.busy || !point.busy) return null;
  const { total, most } = point.busy;
  const wall = point.seconds.value;
  const share = (seconds: number): number => Math.max(0, seconds / (wall * point.workers));
  return {
    // Nobody was working: the time went to handing out work, collecting it, or a serial part.
    serial: share((wall - most) * point.workers),
    // Some were waiting for the busiest.
    imbalance: share(most * point.workers - total),
    // The same work took more busy time than on the fewest workers.
    contention: share(total - base.busy.total),
  };
}

function explain(curve: Curve, point: CurvePoint): [CauseKind, string] | null {
  if (doubtOn(curve, point)) return null;
  if (usesOneCore(curve, point)) return oneCore(curve, point);
  if (point.efficiency.value >= WORTHWHILE_EFFICIENCY || point.efficiency.high >= 0.9) return null;
  const [base] = curve.points;
  const threads = point.busy?.workers ?? 0;
  if (threads > 1.5 * point.workers)
    return ["extra threads", `There it had ${threads} threads ready to run at once.`];
  const peak = curve.external ? peakBefore(curve, point) : undefined;
  if (peak) {
    const best = `It is fastest on ${peak.workers}, at ${formatSeconds(peak.seconds.value)}.`;
    return ["slower with more", peak === base ? "" : best];
  }
  const lost = lostTime(base, point);
  if (!lost || lost.serial >= Math.max(lost.imbalance, lost.contention)) return serialPart(curve);
  if (lost.imbalance >= lost.contention) {
    const gain = formatRatio(1 / (1 - lost.imbalance));
    const waited = `Waiting for the busiest took ${formatPercent(lost.imbalance)} of the workers' time`;
    return ["imbalance", `${waited}, so even shares could gain at most ${gain}.`];
  }
  const slower = (point.busy?.total ?? 0) / (base.busy?.total || 1);
  return ["contention", `The same work took ${formatRatio(slower)} the busy time.`];
}

export function causesOf(curve: Curve): Cause[] {
  const [base] = curve.points;
  const full = realPoints(curve).at(-1);
  const last = curve.points[curve.points.length - 1];
  if (!full) return [];
  const causes: Cause[] = [];
  const [kind, detail] = (full !== base && explain(curve, full)) || [];
  if (kind) {
    const figures = `${times(curve, base, full)}, a speed-up of ${formatSpeedUp(full.speedUp)}. ${detail}`;
    causes.push({ kind, curve, figures: figures.trim() });
  }
  if (last !== full && !usesOneCore(curve, last)) {
    const isSound = !last.taken && !base.tooShort;
    const isSlower = isSound && last.seconds.low > 1.05 * full.seconds.high;
    const over = isSlower ? "slower beyond the cores" : "beyond the cores";
    causes.push({ kind: over, curve, figures: `${times(curve, full, last)}.` });
  }
  return causes;
}
