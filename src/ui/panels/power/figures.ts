import type { Data } from "plotly.js";
import type { Answer, Histogram, Summary } from "../../../domains/power/answer";
import {
  ARMS,
  labelOf,
  STATISTICS,
  TAILS,
  type Arm,
  type Statistic,
} from "../../../domains/power/quantities";
import { formatPower, formatRate } from "../../../domains/power/tables";
import { formatCount, formatValue } from "../../../report/format";
import { errorBars, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";

export function colourOf(arm: Arm, theme: Theme): string {
  return theme.series[arm === "null" ? 1 : 0];
}

function bars(histogram: Histogram, arm: Arm, replicates: number, theme: Theme): Data {
  const centres = histogram[arm].map((_, bin) => (histogram.first + bin) * histogram.width);
  return {
    type: "bar",
    name: arm,
    x: centres,
    y: histogram[arm].map((count) => count / Math.max(1, replicates)),
    width: histogram.width,
    marker: { color: colourOf(arm, theme), opacity: 0.65 },
    hovertext: histogram[arm].map(
      (count, bin) => `${arm}: ${formatCount(count)} near ${formatValue(centres[bin])}`,
    ),
    hoverinfo: "text",
  };
}

/** The shaded side of the cut-off counts as a detection. */
export function distributionFigure(
  name: Statistic,
  { histogram, cutoff }: Summary,
  replicates: Answer["replicates"],
  theme: Theme,
): Figure {
  if (!histogram) return { data: [], layout: {} };
  const { first, width } = histogram;
  const range = [(first - 1) * width, (first + histogram.null.length) * width];
  const across = { yref: "paper", y0: 0, y1: 1, x0: cutoff } as const;
  const end = range[TAILS[name] === "upper" ? 1 : 0];
  return {
    data: ARMS.map((arm) => bars(histogram, arm, replicates[arm], theme)),
    layout: {
      barmode: "overlay",
      title: { text: labelOf(name), x: 0, xref: "paper", font: { size: 12, color: theme.text } },
      xaxis: { range, showgrid: false, nticks: 5, tickangle: 0 },
      yaxis: { tickformat: ".0%", rangemode: "tozero", nticks: 3 },
      margin: { l: 36, r: 12, t: 22, b: 20 },
      shapes:
        cutoff === null
          ? []
          : [
              {
                ...across,
                type: "rect",
                x1: end,
                layer: "below",
                fillcolor: theme.muted,
                opacity: 0.1,
                line: { width: 0 },
              },
              { ...across, type: "line", x1: cutoff, line: { color: theme.text, width: 1 } },
            ],
    },
  };
}

export function powerFigure({ statistics, falsePositiveRate }: Answer, theme: Theme): Figure {
  const rowOf = (name: Statistic): number => STATISTICS.indexOf(name);
  const tested = STATISTICS.flatMap((name) => {
    const { power } = statistics[name];
    return power ? [{ name, power }] : [];
  });
  const untested = STATISTICS.filter((name) => !statistics[name].power);
  const powers = tested.map(({ power }) => power);
  return {
    data: [
      {
        type: "scatter",
        mode: "markers",
        x: powers.map(({ value }) => value),
        y: tested.map(({ name }) => rowOf(name)),
        error_x: errorBars(powers, theme.muted),
        marker: { size: 10, color: colourOf("alternative", theme) },
        hovertext: tested.map(({ name }) => `${labelOf(name)}: ${formatPower(statistics[name])}`),
        hoverinfo: "text",
      },
    ],
    layout: {
      xaxis: {
        range: [-0.02, 1.02],
        tickformat: ".0%",
        title: {
          text: `Power, with 95% interval. Dotted: ${formatRate(falsePositiveRate)}`,
        },
      },
      yaxis: {
        tickvals: STATISTICS.map(rowOf),
        ticktext: STATISTICS.map((name) => `${labelOf(name)} `),
        range: [STATISTICS.length - 0.5, -0.5],
      },
      margin: { l: 40, r: 16, t: 22, b: 40 },
      annotations: untested.map((name) => ({
        x: 0.5,
        y: rowOf(name),
        text: formatPower(statistics[name]),
        showarrow: false,
        bgcolor: theme.surface,
        font: { color: theme.muted },
      })),
      shapes: [
        {
          type: "line",
          x0: falsePositiveRate,
          x1: falsePositiveRate,
          yref: "paper",
          y0: 0,
          y1: 1,
          line: { color: theme.muted, width: 1, dash: "dot" },
        },
      ],
    },
  };
}
