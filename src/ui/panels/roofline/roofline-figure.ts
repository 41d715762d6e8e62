import type { Data, Layout } from "plotly.js";
import {
  attainable,
  formatFlops,
  formatIntensity,
  type Ceiling,
  type Precision,
  type RooflinePoint,
} from "../../../analysis/roofline";
import { plural } from "../../../report/format";
import { errorBars, plainLabel, type Axis, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";
import { LEGEND_SYMBOLS } from "../scaling/scaling-figures";

const SYMBOLS = ["square", "circle", "diamond", "triangle-up", "cross", "star"];

/** The colours and shapes go round at different paces, so that 36 variants all differ. */
export function markOf(
  index: number,
  { series }: Theme,
): Record<"color" | "symbol" | "glyph", string> {
  const shape = (index + Math.floor(index / series.length)) % SYMBOLS.length;
  const color = series[index % series.length];
  return { color, symbol: SYMBOLS[shape], glyph: LEGEND_SYMBOLS[shape] };
}

function decadeAxis(low: number, high: number, title: string, unit = 1): Axis {
  const range = [Math.log10(low), Math.log10(high)];
  const powers = Array.from({ length: 31 }, (_, step) => step - 12);
  const steps = range[1] - range[0] < 2.5 ? [1, 3] : [1];
  const tickvals = powers.flatMap((power) => steps.map((step) => step * 10 ** power));
  const ticktext = tickvals.map((tick) => String(Number((tick / unit).toPrecision(1))));
  return { type: "log", range, tickvals, ticktext, title: { text: title } };
}

export function rooflineFigure(
  points: readonly RooflinePoint[],
  ceilings: readonly Ceiling[],
  theme: Theme,
  lit?: string,
): Figure {
  const onProcessor = points.filter(({ roof }) => roof);
  const precisions = new Set<Precision>(
    (onProcessor.length > 0 ? onProcessor : points).map(({ precision }) => precision),
  );
  const roofs = [...precisions].flatMap((precision) =>
    ceilings.map((ceiling) => ({
      ceiling,
      precision,
      ridge: ceiling[precision] / ceiling.bandwidth,
    })),
  );
  const across = [...points.map(({ intensity }) => intensity), ...roofs.map(({ ridge }) => ridge)];
  const [left, right] = [Math.min(...across) / 5, Math.max(...across) * 8];
  const bottom =
    Math.min(...points.map(({ rate }) => rate.low), ceilings[0].bandwidth * left) / 1.6;
  const peaks = roofs.map(({ ceiling, precision }) => ceiling[precision]);
  const top = Math.max(...points.map(({ rate }) => rate.high), ...peaks) * 2.2;

  const lines = roofs.map(({ ceiling, precision, ridge }): Data => ({
    type: "scatter",
    mode: "lines",
    x: [left, ridge, right],
    y: [left, ridge, right].map((intensity) => attainable(ceiling, precision, intensity)),
    line: { color: theme.muted, width: 1.5, dash: ceiling.workers === 1 ? "solid" : "dash" },
    hoverinfo: "skip",
  }));
  // One worker's float32 peak is two workers' float64 peak, so those labels go to opposite ends.
  const annotations = roofs.map(({ ceiling, precision, ridge }): Layout["annotations"][number] => {
    const atRight = precisions.size === 1 || precision === "float32";
    // On a busy machine two roofs lie close, and the lower is then labelled from below.
    const isCrowded = peaks.some(
      (peak) => peak > ceiling[precision] && peak < 1.4 * ceiling[precision],
    );
    return {
      x: Math.log10(atRight ? right : ridge),
      y: Math.log10(ceiling[precision]),
      text: `${plural(ceiling.workers, "worker")}, ${precision}`,
      xanchor: atRight ? "right" : "left",
      yanchor: isCrowded ? "top" : "bottom",
      showarrow: false,
      borderpad: 0,
      font: { size: 11, color: theme.muted },
    };
  });
  const marks = points.map(({ variant, intensity, rate }, index): Data => {
    const { color, symbol } = markOf(index, theme);
    return {
      type: "scatter",
      mode: "markers",
      x: [intensity],
      y: [rate.value],
      error_y: errorBars([rate], color),
      marker: { color, symbol, size: 9 },
      opacity: lit === undefined || lit === variant.id ? 1 : 0.25,
      hovertext: `${plainLabel(variant.label)}: ${formatFlops(rate.value)} at ${formatIntensity(intensity)} FLOP a byte`,
      hoverinfo: "text",
    };
  });
  return {
    data: [...lines, ...marks],
    layout: {
      xaxis: decadeAxis(left, right, "Operations for each byte moved"),
      yaxis: decadeAxis(bottom, top, "GFLOP/s", 1e9),
      annotations,
    },
  };
}
