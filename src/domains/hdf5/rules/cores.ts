import { scalingCurves } from "../../../analysis/scaling";
import { formatSpeedUp } from "../../../analysis/variants";
import type { Rule } from "../../../findings/rule";
import { plural } from "../../../report/format";

/** The readers here share nothing, so these would blame the file for a busy machine. */
export const GENERAL_SCALING_RULES = [
  "single-threaded",
  "serial-fraction",
  "load-imbalance",
  "oversubscribed",
  "cores-to-request",
];

export const readScaling: Rule = (report) =>
  scalingCurves(report).flatMap(({ label, points }) => {
    const [best] = points.slice(1).toSorted((a, b) => b.speedUp.value - a.speedUp.value);
    if (!best) return [];
    return {
      rule: "read-scaling",
      severity: "info",
      title: "What more readers gain",
      evidence: `“${label}” had a speed-up of ${formatSpeedUp(best.speedUp)} on ${plural(best.workers, "worker")}. Each had a handle of its own and the file in the cache; shared storage may allow less.`,
      fix: "With h5py, use processes that each open the file. Threads take turns on one lock.",
      view: "scaling",
    };
  });
