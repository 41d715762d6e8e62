/** Findings on a program's timings. On plain cores, the general scaling rules say what is wrong. */
import { buildsOf } from "../../analysis/compare/timings";
import { verdictSentences, verdictWords } from "../../analysis/compare/verdicts";
import {
  compareTimings,
  judgementsOf,
  type TimingComparison,
} from "../../analysis/compare/workloads";
import { nameOfProgram, namesOfCurves, scalingCurves } from "../../analysis/scaling";
import { formatSpeedUp } from "../../analysis/variants";
import type { Rule } from "../../findings/rule";
import { realPoints, worthwhileCores } from "../../findings/worthwhile-cores";
import { capitalised, formatPercent, formatSeconds, plural } from "../../report/format";
import type { Answer } from "./answer";
import { superlinear, weakScaling } from "./rules/growth";
import { hasLayout, isSpread, layoutToRequest, poorSpread } from "./rules/spread";

const MOST_LISTED = 5;

/** The widest gaps first. */
function listVerdicts({ sides, workloads }: TimingComparison): string[] {
  const judged = workloads.flatMap(({ name, cells: [base, ...others] }) =>
    others.flatMap((cell, index) => {
      if (!base || !cell?.against) return [];
      const who = sides.length > 2 ? `, ${sides[index + 1]}` : "";
      const times = `${formatSeconds(cell.median)} against ${formatSeconds(base.median)}`;
      const text = `${name}${who}: ${times}, ${verdictWords(cell.against)}.`;
      return [{ text, gap: Math.abs(Math.log(cell.against.speedUp)) }];
    }),
  );
  return judged.toSorted((a, b) => b.gap - a.gap).map(({ text }) => text);
}

const sideBySide: Rule = (report) => {
  const comparison = compareTimings(buildsOf(report));
  if (comparison.sides.length < 2) return [];
  // The wrong answer has a finding of its own.
  const isWrong = report.variants.some(({ agrees }) => agrees === false);
  if (isWrong && judgementsOf(comparison).length === 0) return [];
  const [title, ...others] = verdictSentences(comparison, report.atFaceValue);
  const sentences = others.map((sentence) => `${sentence}.`);
  return [
    {
      rule: "side-by-side",
      severity: "info",
      title,
      evidence: [...sentences, ...listVerdicts(comparison).slice(0, MOST_LISTED)].join(" "),
      fix: "Choose by the workload that is most like yours. A library speeds up only the work that calls it: where nothing changed, profile that workload to see where its time goes.",
      view: "workloads",
    },
  ];
};

const scalesWell: Rule = (report) => {
  const good = scalingCurves(report).flatMap((curve) => {
    const point = worthwhileCores(curve);
    return point && point === realPoints(curve).at(-1)
      ? [{ curve, base: curve.points[0], point }]
      : [];
  });
  if (good.length === 0) return [];
  const names = capitalised(namesOfCurves(good.map(({ curve }) => curve)));
  const reach = Math.min(...good.map(({ point }) => point.workers));
  const evidence = good.map(
    ({ curve, base, point }) =>
      `From ${plural(base.workers, curve.unit)} to ${point.workers}, ${nameOfProgram(curve.label)} speeds up ${formatSpeedUp(point.speedUp)}, an efficiency of ${formatPercent(point.efficiency.value)}.`,
  );
  return [
    {
      rule: "scales-well",
      severity: "info",
      title: `${names} ${good.length > 1 ? "scale" : "scales"} well to ${reach} ${good[0].curve.unit}s`,
      evidence: evidence.join(" "),
      fix: `Nothing needs fixing. Try more ${good[0].curve.unit}s where you have them, to find where they stop paying.`,
      variant: good[0].curve.variant,
      view: "scaling",
    },
  ];
};

const oneCoreCount: Rule = (report) => {
  const [curve, ...others] = scalingCurves(report);
  if (!curve || others.length > 0) return [];
  if (realPoints(curve).length > 1) return [];
  const [{ workers, seconds }] = curve.points;
  const used = report.variants.find(({ id }) => id === curve.variant)?.counters.coresUsed;
  const took = `${capitalised(nameOfProgram(curve.label))} takes ${formatSeconds(seconds.value)} on ${plural(workers, curve.unit)}`;
  return [
    {
      rule: "one-core-count",
      severity: "info",
      title: used === undefined ? took : `${took}, and keeps ${used.toFixed(1)} busy`,
      evidence: "It ran on only one number of cores, so its scaling was not measured.",
      fix: "Time it on two or more core counts, with whyslow scale --cores, on a machine or in a job that has them.",
      view: "answer",
    },
  ];
};

export const RULES: Rule<{ answer: Answer }>[] = [
  sideBySide,
  scalesWell,
  oneCoreCount,
  weakScaling,
  superlinear,
  poorSpread,
  layoutToRequest,
];

/** The general rules assume one problem on the cores of one machine. */
export function supersededFor(answer: Answer): string[] {
  const isWeak = answer.programs.some(({ points }) => points.some(({ size }) => size));
  const causes = ["single-threaded", "serial-fraction", "load-imbalance", "oversubscribed"];
  return [
    ...(isWeak || isSpread(answer) ? causes : []),
    ...(hasLayout(answer) ? ["cores-to-request"] : []),
  ];
}
