import { groupBy } from "../../analysis/lists";
import {
  nameOfProgram,
  namesOfCurves,
  scalingCurves,
  type Curve,
  type CurvePoint,
} from "../../analysis/scaling";
import { largest } from "../../analysis/statistics";
import { capitalised, formatBytes, formatPercent, formatRatio, plural } from "../../report/format";
import {
  realPoints,
  usesOneCore,
  worthwhileCores,
  WORTHWHILE_EFFICIENCY,
} from "../worthwhile-cores";
import { fix, snippet } from "../fix";
import type { Rule } from "../rule";
import requestCores from "../snippets/request_cores.sh?raw";
import { cannotTell, describeDoubts } from "./cannot-tell";

interface Advice {
  curve: Curve;
  best: CurvePoint;
}

const MEMORY_MARGIN = 1.25;
const NOTABLE_BYTES = 200e6;

function reasonFor({ curve, best }: Advice): string {
  const [base, ...others] = realPoints(curve);
  const cores = plural(best.workers, "core");
  const next = others.find(({ workers }) => workers > best.workers);
  const mightPay = next && !usesOneCore(curve, next) && next.efficiency.high >= 0.9;
  const doubt = mightPay ? `; the times on ${next.workers} are too noisy to tell` : "";
  if (best === base) {
    if (mightPay) return cores + doubt;
    return `${cores}${base.workers > 1 ? " or fewer" : ""}, since more do not pay`;
  }
  const gain = `${formatRatio(best.speedUp.value)} at ${formatPercent(best.efficiency.value)} efficiency`;
  return `${cores} give ${gain}${next ? doubt : "; more were not tried"}`;
}

/** Curves that get the same advice for the same reason are named together. */
function explain(advice: readonly Advice[]): string[] {
  return groupBy(advice, reasonFor).map(
    ([reason, alike]) =>
      `${capitalised(namesOfCurves(alike.map(({ curve }) => curve)))}: ${reason}.`,
  );
}

/** Of our own variants, the first is the code as it stands, and the others what it could become. */
function titleOf([first, ...others]: readonly Advice[]): string {
  const now = `Ask for ${plural(first.best.workers, "core")}`;
  const most = others.reduce((a, b) => (b.best.workers > a.best.workers ? b : a), first);
  if (!first.curve.external)
    return most === first
      ? now
      : `${now} now, and ${most.best.workers} once the work is shared out`;
  const other = others.find(({ best }) => best.workers !== first.best.workers);
  if (!other) return now;
  return `${now} for ${nameOfProgram(first.curve.label)}, and ${other.best.workers} for ${nameOfProgram(other.curve.label)}`;
}

export const coresToRequest: Rule = (report) => {
  const curves = scalingCurves(report);
  const refusal = cannotTell(curves);
  if (refusal) return [refusal];
  const advice = curves.flatMap((curve) => {
    const best = worthwhileCores(curve);
    return best ? [{ curve, best }] : [];
  });
  if (advice.length === 0) return [];
  const [{ curve, best }] = advice;
  const later = largest(advice.map((each) => each.best.workers));
  const peak = report.variants.find(({ id }) => id === curve.variant)?.counters.peakBytes ?? 0;
  return [
    {
      rule: "cores-to-request",
      severity: "info",
      title: titleOf(advice),
      evidence: `${[...explain(advice), ...describeDoubts(curves)].join(" ")} A core counts as paying down to ${formatPercent(WORTHWHILE_EFFICIENCY)} efficiency.`,
      fix: fix(
        "Idle cores are charged to you and lengthen the wait in the queue. Begin the job script with:",
        snippet("sh", requestCores, { "cpus-per-task": String(best.workers) }),
        !curve.external &&
          later > best.workers &&
          `Once the work is shared out, raise --cpus-per-task to ${later}.`,
        curve.external &&
          peak > NOTABLE_BYTES &&
          `It held ${formatBytes(peak)} at most, so --mem=${Math.ceil((peak * MEMORY_MARGIN) / 2 ** 20)}M leaves a quarter to spare on this input.`,
      ),
      view: "scaling",
    },
  ];
};
