import type { Data } from "plotly.js";
import type { SizeCurve } from "../../../document/tables/gpu";
import { formatCount, formatSeconds } from "../../../report/format";
import { errorBars, plainLabel, secondsAxis, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";
import { markOf } from "../roofline/roofline-figure";

export function sizesFigure(
  curves: readonly SizeCurve[],
  unit: string,
  breakEven: number | null,
  theme: Theme,
): Figure {
  const data = curves.map(({ label, onGpu, points }, index): Data => {
    const { color, symbol } = markOf(index, theme);
    const times = points.map(({ seconds }) => seconds);
    return {
      type: "scatter",
      mode: "lines+markers",
      name: plainLabel(label),
      x: points.map(({ size }) => size),
      y: times.map(({ value }) => value),
      error_y: errorBars(times, color),
      line: { color, width: 1.5, dash: onGpu ? "dash" : "solid" },
      marker: { color, size: 7, symbol },
      hovertext: points.map(({ size, seconds }) =>
        plainLabel(`${label}, ${formatCount(size)} ${unit}: ${formatSeconds(seconds.value)}`),
      ),
      hoverinfo: "text",
    };
  });
  const all = curves.flatMap(({ points }) => points);
  const line = { color: theme.muted, width: 1, dash: "dot" } as const;
  return {
    data,
    layout: {
      xaxis: {
        type: "log",
        dtick: 1,
        tickformat: "~s",
        title: { text: plainLabel(`Size (${unit})`) },
      },
      yaxis: secondsAxis(
        all.map(({ seconds }) => seconds),
        "Time",
      ),
      shapes: breakEven
        ? [{ type: "line", x0: breakEven, x1: breakEven, yref: "paper", y0: 0, y1: 1, line }]
        : [],
    },
  };
}
