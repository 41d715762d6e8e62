/** Curves that are no plain sweep of one problem: the work grew, or the times are too good. */
import { nameOfProgram, scalingCurves, superlinearStep } from "../../../analysis/scaling";
import type { Rule } from "../../../findings/rule";
import { WORTHWHILE_EFFICIENCY } from "../../../findings/worthwhile-cores";
import {
  capitalised,
  formatPercent,
  formatRatio,
  formatSeconds,
  plural,
} from "../../../report/format";
import type { Finding } from "../../../report/schema";
import { EVEN_SHARES } from "../results";

export const weakScaling: Rule = (report) =>
  scalingCurves(report).flatMap((curve): Finding[] => {
    const { points, unit, label, variant } = curve;
    if (!curve.isWeak || points.length < 2 || superlinearStep(curve)) return [];
    const [base, last] = [points[0], points[points.length - 1]];
    const work = (last.speedUp.value * last.seconds.value) / base.seconds.value;
    const figures = `It takes ${formatSeconds(base.seconds.value)} on ${plural(base.workers, unit)}, and ${formatSeconds(last.seconds.value)} for ${formatRatio(work)} the work on ${last.workers}.`;
    const common = { rule: "weak-scaling", variant, view: "scaling" };
    if (Math.abs(Math.log((work * base.workers) / last.workers)) > Math.log(EVEN_SHARES))
      return [
        {
          ...common,
          severity: "info",
          title: `Cannot tell how ${nameOfProgram(label)} scales: the size changes out of step with the ${unit}s`,
          evidence: `${figures} Those figures hold only if the work is in proportion to the size.`,
          fix: `Time one size on every count, or keep the work of each ${unit} the same.`,
        },
      ];
    const isPoor = last.efficiency.high < WORTHWHILE_EFFICIENCY;
    const holds =
      points.findLast(({ efficiency }) => efficiency.high >= WORTHWHILE_EFFICIENCY) ?? base;
    return [
      {
        ...common,
        severity: isPoor ? "medium" : "info",
        title: `In weak scaling, ${nameOfProgram(label)} is ${isPoor ? "only " : ""}${formatPercent(last.efficiency.value)} efficient on ${plural(last.workers, unit)}`,
        evidence: `The size grows with the ${unit}s. ${figures}`,
        fix: isPoor
          ? `It holds up to ${plural(holds.workers, unit)}. Beyond that, either communication grows, or the work grows faster than the size, as when a solver needs more iterations: count those to tell.`
          : `Nothing needs fixing. Ask for ${unit}s in proportion to your problem's size, as here. To find the best count for one size, time that size alone.`,
      },
    ];
  });

export const superlinear: Rule = (report) =>
  scalingCurves(report).flatMap((curve): Finding[] => {
    const [from, to] = superlinearStep(curve) ?? [];
    if (!from || !to) return [];
    const gain = formatRatio(to.speedUp.value / from.speedUp.value);
    return [
      {
        rule: "superlinear",
        severity: "medium",
        title: `${capitalised(nameOfProgram(curve.label))} speeds up superlinearly on ${plural(to.workers, curve.unit)}: check that run`,
        evidence: `It takes ${formatSeconds(from.seconds.value)} on ${from.workers} and ${formatSeconds(to.seconds.value)} on ${to.workers}: a gain of ${gain} from ${formatRatio(to.workers / from.workers)} the ${curve.unit}s. The faster run may have failed or done less work, or the slower one ran short of memory or read a cold disk. No count is advised.`,
        fix: "Check that both runs ended well and gave the same answer, and time them again. If it holds, the data now fits in memory or in the caches: leave out the slower counts.",
        variant: curve.variant,
        view: "scaling",
      },
    ];
  });
