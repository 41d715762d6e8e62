import type { Data } from "plotly.js";
import { asEstimate, LEAST_EFFECT, LEAST_EFFECT_OF_ONE_RUN } from "../../../analysis/compare/judge";
import { verdictWords } from "../../../analysis/compare/verdicts";
import {
  judgementsOf,
  type TimingComparison,
  type Workload,
} from "../../../analysis/compare/workloads";
import { largest } from "../../../analysis/statistics";
import { formatRatio } from "../../../report/format";
import { errorBars, plainLabel, type Axis, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";

const MAX_LABEL_LENGTH = 44;

function judgedRows({ workloads }: TimingComparison): Workload[] {
  return workloads.filter(({ cells }) => cells.some((cell) => cell?.against));
}

export function ratiosHeight(comparison: TimingComparison): number {
  return 84 + judgedRows(comparison).length * (16 + 10 * (comparison.sides.length - 1));
}

/** Even about 1×. A very wide interval runs off the edge rather than squeezing the rest. */
function ratioAxis(comparison: TimingComparison): Axis {
  const away = (ratio: number): number => Math.abs(Math.log10(ratio));
  const estimates = judgementsOf(comparison).map(asEstimate);
  const values = largest(estimates.map(({ value }) => away(value)));
  const ends = largest(estimates.flatMap(({ low, high }) => [away(low), away(high)]));
  const reach = 1.1 * Math.max(0.1, Math.min(ends, values + 0.4));
  const steps =
    reach < 0.35 ? [1.1, 1.25, 1.5, 2] : reach < 1 ? [1.5, 2, 3, 5] : [3, 10, 100, 1000];
  return {
    type: "log",
    range: [-reach, reach],
    tickvals: [1, ...steps, ...steps.map((step) => 1 / step)],
    ticktext: ["same", ...[...steps, ...steps].map((step) => `${step}×`)],
    title: { text: `← slower than ${plainLabel(comparison.sides[0])} · faster →` },
  };
}

/** A forest plot. A mark is filled once its whole interval has left the shaded band. */
export function ratiosFigure(comparison: TimingComparison, theme: Theme): Figure {
  const rows = judgedRows(comparison);
  const others = comparison.sides.slice(1);
  const data = others.map((name, index): Data => {
    const color = theme.series[(index + 1) % theme.series.length];
    const offset = (0.7 * (index + 0.5)) / others.length - 0.35;
    const marks = rows.flatMap(({ cells }, row) => {
      const judgement = cells[index + 1]?.against;
      return judgement ? [{ ...judgement, y: row + offset }] : [];
    });
    return {
      type: "scatter",
      mode: "markers",
      name: plainLabel(name),
      x: marks.map(({ speedUp }) => speedUp),
      y: marks.map(({ y }) => y),
      error_x: { ...errorBars(marks.map(asEstimate), color), width: 0 },
      marker: {
        size: 9,
        color: marks.map(({ verdict }) => (verdict === "same" ? theme.surface : color)),
        line: { color, width: 1.5 },
      },
      hovertext: marks.map(
        (mark) => `${plainLabel(name)}: ${formatRatio(mark.speedUp)}, ${verdictWords(mark)}`,
      ),
      hoverinfo: "text",
    };
  });
  const hasIntervals = judgementsOf(comparison).some(({ interval }) => interval);
  const margin = hasIntervals ? LEAST_EFFECT : LEAST_EFFECT_OF_ONE_RUN;
  const shorten = (name: string): string =>
    name.length > MAX_LABEL_LENGTH ? `${name.slice(0, 20)}…${name.slice(-22)}` : name;
  return {
    data,
    layout: {
      xaxis: ratioAxis(comparison),
      yaxis: {
        tickvals: [...rows.keys()],
        ticktext: rows.map(({ name }) => `${plainLabel(shorten(name))} `),
        range: [rows.length - 0.5, -0.5],
      },
      shapes: [
        {
          type: "rect",
          layer: "below",
          x0: 1 / (1 + margin),
          x1: 1 + margin,
          yref: "paper",
          y0: 0,
          y1: 1,
          fillcolor: theme.line,
          opacity: 0.6,
          line: { width: 0 },
        },
      ],
      showlegend: true,
      legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" },
      margin: { l: 56, r: 12, t: 28, b: 44 },
    },
  };
}
