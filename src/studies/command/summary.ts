import { scalingCurves, type Curve, type CurvePoint } from "../../analysis/scaling";
import { median, sum } from "../../analysis/statistics";
import type { Figure } from "../../analysis/verdict";
import type { Answer } from "../../domains/timings/answer";
import { coresFigure } from "../../findings/cores-figure";
import { doubtOn, realPoints } from "../../findings/worthwhile-cores";
import {
  formatBytes,
  formatCount,
  formatPercent,
  formatRatio,
  formatSeconds,
  plural,
} from "../../report/format";
import type { StudyParts } from "../../report/schema";
import type { Summary } from "../summary";

type Figures = (Figure | false | undefined)[];

function timeOn({ seconds, workers }: CurvePoint, unit: string): Figure {
  return { value: formatSeconds(seconds.value), label: `on ${plural(workers, unit)}` };
}

function ofScaling(curve: Curve): Figures {
  const points = realPoints(curve);
  const [first, last] = [points[0], points[points.length - 1]];
  const gain = !doubtOn(curve, last) && {
    value: formatRatio(last.speedUp.value),
    label: curve.isWeak ? "scaled speed-up" : "speed-up",
  };
  const efficiency = { value: formatPercent(last.efficiency.value), label: "efficiency" };
  return [
    timeOn(first, curve.unit),
    timeOn(last, curve.unit),
    gain,
    curve.isWeak ? efficiency : coresFigure(curve),
  ];
}

function ofOneRun({ points: [point] }: Answer["programs"][number]): Figures {
  const { seconds, cores, coresUsed, peakBytes } = point;
  return [
    { value: formatSeconds(median(seconds)), label: `on ${plural(cores, "core")}` },
    coresUsed !== undefined && { value: coresUsed.toFixed(1), label: "cores kept busy" },
    peakBytes !== undefined && { value: formatBytes(Math.round(peakBytes)), label: "peak memory" },
    { value: formatCount(seconds.length), label: "runs timed" },
  ];
}

/** Times are added up only over the workloads that every program has. */
function sideBySide({ programs }: Answer): Figures {
  const isShared = (name: string): boolean =>
    programs.every(({ timings }) => timings.some((each) => each.name === name));
  const workloads = new Set(programs.flatMap(({ timings }) => timings.map(({ name }) => name)));
  const times = programs.slice(0, 3).map(({ label, unit = "core", points, timings }) => {
    const whole = points.at(-1);
    if (whole) {
      const on = plural(whole.cores, unit);
      return { value: formatSeconds(median(whole.seconds)), label: `${label}, ${on}` };
    }
    const shared = timings.filter(({ name }) => isShared(name));
    const total = sum(shared.map(({ seconds }) => median(seconds)));
    const over = plural(shared.length, "workload");
    return total > 0 && { value: formatSeconds(total), label: `${label}, ${over}` };
  });
  return [
    ...times,
    workloads.size > 0 && { value: formatCount(workloads.size), label: "workloads" },
    { value: formatCount(programs.length), label: programs.length === 1 ? "program" : "programs" },
  ];
}

export const summary: Summary<StudyParts & { answer: Answer }> = {
  yours: "all",
  figures(results) {
    if (!results.answer) return [];
    const [program, ...others] = results.answer.programs;
    const [curve] = scalingCurves(results);
    if (others.length > 0 || program.points.length === 0) return sideBySide(results.answer);
    return curve && realPoints(curve).length > 1 ? ofScaling(curve) : ofOneRun(program);
  },
};
