import type { Comparison } from "../../../analysis/variants";
import { formatRatio, formatSeconds } from "../../../report/format";
import { errorBars, plainLabel, secondsAxis, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";

/** The labels take half of this chart's width. */
const MOST_TICKS = 3;

/** Dots rather than bars: on a log axis a bar's length means nothing. */
export function variantsFigure({ rows, hasBaseline }: Comparison, theme: Theme): Figure {
  const times = rows.map(({ seconds }) => seconds);
  const positions = rows.map((_, index) => index);
  const xaxis = secondsAxis(times, "Median and 95% interval", MOST_TICKS);
  const [low, high] = xaxis.range as number[];
  return {
    data: [
      {
        type: "scatter",
        mode: "markers",
        x: times.map(({ value }) => value),
        y: positions,
        error_x: errorBars(times, theme.muted),
        marker: {
          size: 10,
          color: rows.map((_, index) => theme.series[hasBaseline && index === 0 ? 0 : 1]),
          symbol: rows.map(({ variant, scaled }) =>
            variant.agrees === false ? "x" : scaled ? "circle-open" : "circle",
          ),
        },
        hovertext: rows.map(
          ({ variant, seconds }) => `${plainLabel(variant.label)}: ${formatSeconds(seconds.value)}`,
        ),
        hoverinfo: "text",
      },
      {
        type: "scatter",
        mode: "text",
        x: times.map((time) => time.high),
        y: positions,
        text: rows.map(
          ({ variant, speedUp }) =>
            `  ${variant.agrees === false ? "wrong" : speedUp && speedUp.value >= 0.01 ? formatRatio(speedUp.value) : ""}`,
        ),
        textposition: "middle right",
        hoverinfo: "skip",
      },
    ],
    layout: {
      xaxis: { ...xaxis, range: [low, high + 0.18 * (high - low)], tickangle: 0 },
      yaxis: {
        tickvals: positions,
        ticktext: rows.map(({ variant }) => `${plainLabel(variant.label)} `),
        range: [rows.length - 0.5, -0.5],
      },
      margin: { l: 60, r: 12, t: 20, b: 42 },
    },
  };
}
