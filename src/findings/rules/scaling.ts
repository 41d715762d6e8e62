/** Why more workers did not help. */
import { formatSpeedUp } from "../../report/comparison";
import { formatPercent, formatRatio, formatSeconds, plural } from "../../report/format";
import { scalingCurves, type Curve, type CurvePoint } from "../../report/scaling";
import type { Finding } from "../../report/schema";
import { fix, snippet } from "../fix";
import { lostTime } from "../lost-time";
import type { Rule } from "../rule";
import longestFirst from "../snippets/longest_first.py?raw";
import oneThreadEach from "../snippets/one_thread_each.sh?raw";
import replicatesInParallel from "../snippets/replicates_in_parallel.py?raw";

/** Below this, a core costs more than it gives. */
export const WORTHWHILE_EFFICIENCY = 0.7;

type Cause = Pick<Finding, "rule" | "severity" | "title" | "evidence" | "fix">;

function timesOf(base: CurvePoint, point: CurvePoint): string {
  return `It takes ${formatSeconds(base.seconds.value)} on ${plural(base.workers, "worker")} and ${formatSeconds(point.seconds.value)} on ${point.workers}, a speed-up of ${formatSpeedUp(point.speedUp)}.`;
}

function singleThreaded({ label, points }: Curve, point: CurvePoint): Cause {
  const idle = point.workers - 1;
  return {
    rule: "single-threaded",
    severity: "high",
    title: `“${label}” uses one core, however many it is given`,
    evidence: `${timesOf(points[0], point)} One worker did all the work, and ${idle === 1 ? "the other" : `the other ${idle}`} had none. Sharing it out could gain at most ${formatRatio(point.workers)} here.`,
    fix: fix(
      "Neither NumPy nor a compiler spreads a script over cores by itself. Give each core whole replicates, simulation included:",
      snippet("python", replicatesInParallel),
    ),
  };
}

function serialFraction({ label, points, serialFraction: share }: Curve, point: CurvePoint): Cause {
  const ceiling = share
    ? ` Amdahl's law, fitted to these times, predicts at most ${formatRatio(1 / share)} on any number of cores.`
    : "";
  return {
    rule: "serial-fraction",
    severity: "medium",
    title: `About ${formatPercent(share ?? 0)} of “${label}” does not run in parallel`,
    evidence: timesOf(points[0], point) + ceiling,
    fix: fix(
      "Move what one process does alone, such as simulating or reading, into the workers, and have them return only their results:",
      snippet("python", replicatesInParallel),
    ),
  };
}

function imbalance({ label, points }: Curve, point: CurvePoint, lost: number): Cause {
  return {
    rule: "load-imbalance",
    severity: "medium",
    title: `In “${label}”, workers wait for the busiest one`,
    evidence: `${timesOf(points[0], point)} Waiting for it took ${formatPercent(lost)} of the workers' time, so even shares could gain at most ${formatRatio(1 / (1 - lost))}. The shares were uneven, or another program held one worker's core.`,
    fix: fix(
      "Cut the work into many more jobs than workers, and hand them out one at a time, the longest first:",
      snippet("python", longestFirst),
    ),
  };
}

function contention({ label, points }: Curve, point: CurvePoint): Cause {
  const slower = (point.busy?.total ?? 0) / (points[0].busy?.total ?? 1);
  return {
    rule: "oversubscribed",
    severity: "medium",
    title: `In “${label}”, workers slow each other down`,
    evidence: `${timesOf(points[0], point)} The same work took ${formatRatio(slower)} the busy time. Either the workers share cores, with each other (hyper-threading) or with other programs, or they share the memory's bandwidth.`,
    fix: fix(
      "Run it again on an idle machine, with a worker for each physical core: if the loss remains, it is memory. Stop libraries from starting threads of their own inside each worker:",
      snippet("sh", oneThreadEach),
    ),
  };
}

function beyondCores({ label }: Curve, full: CurvePoint, over: CurvePoint, cores: number): Cause {
  const slower = over.seconds.low > full.seconds.high;
  return {
    rule: "oversubscribed",
    severity: slower ? "medium" : "info",
    title: `“${label}” ran ${over.workers} workers on ${plural(cores, "core")}`,
    evidence: `It takes ${formatSeconds(full.seconds.value)} on ${plural(full.workers, "worker")} and ${formatSeconds(over.seconds.value)} on ${over.workers}. Workers beyond the cores only take turns.`,
    fix: fix(
      "Start one worker for each core that you were given, and stop libraries from starting threads of their own inside each:",
      snippet("sh", oneThreadEach),
    ),
  };
}

export function usesOneCore(point: CurvePoint): boolean {
  return point.busy ? point.busy.workers <= 1 : point.speedUp.value < 1.1;
}

function causeOfLoss(curve: Curve, point: CurvePoint): Cause | null {
  if (usesOneCore(point)) return singleThreaded(curve, point);
  if (point.efficiency.value >= WORTHWHILE_EFFICIENCY || point.efficiency.high >= 0.9) return null;
  const lost = lostTime(curve.points[0], point);
  if (!lost || lost.serial >= Math.max(lost.imbalance, lost.contention))
    return serialFraction(curve, point);
  return lost.imbalance >= lost.contention
    ? imbalance(curve, point, lost.imbalance)
    : contention(curve, point);
}

export const rule: Rule = (report) =>
  scalingCurves(report).flatMap((curve) => {
    const { cores } = report.machine;
    const full = curve.points.findLast(({ workers }) => workers <= cores);
    const last = curve.points[curve.points.length - 1];
    if (!full) return [];
    const causes = [
      full !== curve.points[0] && causeOfLoss(curve, full),
      last !== full && !usesOneCore(last) && beyondCores(curve, full, last, cores),
    ];
    return causes.flatMap((cause): Finding[] =>
      cause ? [{ ...cause, variant: curve.variant, view: "scaling" }] : [],
    );
  });
