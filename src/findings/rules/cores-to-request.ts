import { formatPercent, formatRatio, plural } from "../../report/format";
import { scalingCurves, type Curve, type CurvePoint } from "../../report/scaling";
import { largest } from "../../report/statistics";
import { fix, snippet } from "../fix";
import type { Rule } from "../rule";
import { usesOneCore, WORTHWHILE_EFFICIENCY } from "./scaling";
import requestCores from "../snippets/request_cores.sh?raw";

interface Advice {
  curve: Curve;
  best: CurvePoint;
  /** Whether it still paid at the most cores that were tried. */
  openEnded: boolean;
}

function advise(curve: Curve, cores: number): Advice | null {
  const real = curve.points.filter(({ workers }) => workers <= cores);
  if (real.length < 2) return null;
  const pays = (point: CurvePoint): boolean =>
    !usesOneCore(point) && point.efficiency.value >= WORTHWHILE_EFFICIENCY;
  const best = real.findLast(pays) ?? real[0];
  return { curve, best, openEnded: best === real.at(-1) };
}

function explain({ curve, best, openEnded }: Advice): string {
  const cores = plural(best.workers, "core");
  if (best === curve.points[0]) return `${curve.label}: ${cores}, since more do not pay.`;
  const gain = `${formatRatio(best.speedUp.value)} at ${formatPercent(best.efficiency.value)} efficiency`;
  const serial = curve.serialFraction
    ? `, a serial share of about ${formatPercent(curve.serialFraction)}`
    : "";
  return `${curve.label}: ${cores} give ${gain}${serial}${openEnded ? "; more were not tried" : ""}.`;
}

/** The first curve is the code as it stands; any others are what it could become. */
export const rule: Rule = (report) => {
  const advice = scalingCurves(report).flatMap(
    (curve) => advise(curve, report.machine.cores) ?? [],
  );
  if (advice.length === 0) return [];
  const now = advice[0].best.workers;
  const later = largest(advice.map(({ best }) => best.workers));
  const script = (cores: number): string =>
    snippet("sh", requestCores, { "cpus-per-task": String(cores) });
  return [
    {
      rule: "cores-to-request",
      severity: "info",
      title: `Ask for ${plural(now, "core")}${later > now ? ` now, and ${later} once the work is shared out` : ""}`,
      evidence: `${advice.map(explain).join(" ")} A core counts as paying down to ${formatPercent(WORTHWHILE_EFFICIENCY)} efficiency.`,
      fix: fix(
        "Idle cores are charged to you and lengthen the wait in the queue. Begin the job script with:",
        script(now),
        later > now && `Once the work is shared out, raise --cpus-per-task to ${later}.`,
      ),
      view: "scaling",
    },
  ];
};
