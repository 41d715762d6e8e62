import type { Data, Layout } from "plotly.js";
import { amdahlSpeedUp, type Curve, type CurvePoint } from "../../../analysis/scaling";
import { largest, type Estimate } from "../../../analysis/statistics";
import { worthwhileCores } from "../../../findings/worthwhile-cores";
import { formatPercent, formatRatio, formatSeconds, plural } from "../../../report/format";
import { errorBars, plainLabel, secondsAxis, type Axis, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";
import { countAxis, doublingAxis } from "./scaling-axes";

const SYMBOLS = ["square", "circle", "diamond", "triangle-up", "cross", "star"];
export const LEGEND_SYMBOLS = ["■", "●", "◆", "▲", "✚", "★"];

const FULL_HEIGHT = { xref: "x", yref: "paper", y0: 0, y1: 1, layer: "below" } as const;

type Marks = Pick<Layout, "shapes" | "annotations">;

export interface ScalingStyle {
  theme: Theme;
  cores: number;
  /** The variant to bring forward, if any. */
  lit?: string;
  selected?: { variant: string; workers: number };
  /** The variant on whose curve the cores to ask for are marked. */
  advised?: string;
}

function measured(
  curves: readonly Curve[],
  { theme, lit, selected }: ScalingStyle,
  estimateOf: (point: CurvePoint) => Estimate,
  format: (value: number) => string,
): Data[] {
  return curves.map(({ variant, label, points, unit }, index) => {
    const color = theme.series[index % theme.series.length];
    const estimates = points.map(estimateOf);
    return {
      type: "scatter",
      mode: "lines+markers",
      x: points.map(({ workers }) => workers),
      y: estimates.map(({ value }) => value),
      error_y: errorBars(estimates, color),
      line: { color, width: 2 },
      customdata: points.map(() => variant),
      marker: {
        color,
        size: points.map(({ workers }) =>
          selected?.variant === variant && selected.workers === workers ? 14 : 8,
        ),
        symbol: SYMBOLS[index % SYMBOLS.length],
      },
      opacity: lit === undefined || lit === variant ? 1 : 0.25,
      hovertext: points.map(
        ({ workers }, at) =>
          `${plainLabel(label)}, ${plural(workers, unit)}: ${format(estimates[at].value)}`,
      ),
      hoverinfo: "text",
    };
  });
}

/** A band at the most cores that still pay, named above the chart where it hides nothing. */
function advice(curves: readonly Curve[], { theme, advised }: ScalingStyle): Marks {
  const curve = curves.find(({ variant }) => variant === advised);
  const workers = curve && worthwhileCores(curve)?.workers;
  if (!workers) return { shapes: [], annotations: [] };
  const { points, label } = curve;
  const ask = curves.length > 1 ? `${plainLabel(label)}: ask` : "Ask";
  const isOnLeft = workers ** 2 <= points[0].workers * points[points.length - 1].workers;
  return {
    shapes: [
      {
        ...FULL_HEIGHT,
        type: "line",
        x0: workers,
        x1: workers,
        line: { color: theme.accent, width: 14 },
        opacity: 0.2,
      },
    ],
    annotations: [
      {
        text: `<b>${ask} for ${plural(workers, curve.external ? curve.unit : "core")}</b>`,
        font: { color: theme.text },
        showarrow: false,
        x: Math.log10(workers),
        xanchor: isOnLeft ? "left" : "right",
        y: 1,
        yref: "paper",
        yanchor: "bottom",
      },
    ],
  };
}

function guide(x: number[], y: number[], color: string, dash: "dash" | "dot"): Data {
  return {
    type: "scatter",
    mode: "lines",
    x,
    y,
    line: { color, dash, width: 1.3 },
    hoverinfo: "skip",
  };
}

/** Through two points a fit shows nothing. */
export function hasFit({ points, cores }: Curve): boolean {
  return points.filter(({ workers }) => workers <= cores).length > 2;
}

function amdahlFits(curves: readonly Curve[], { theme }: ScalingStyle): Data[] {
  return curves.flatMap((curve, index) => {
    const { points, serialFraction, cores } = curve;
    if (serialFraction === null || !hasFit(curve)) return [];
    const first = points[0].workers;
    const last = Math.min(cores, points[points.length - 1].workers);
    const x = Array.from({ length: 25 }, (_, step) => first * (last / first) ** (step / 24));
    const y = x.map((workers) => amdahlSpeedUp(serialFraction, workers / first));
    return guide(x, y, theme.series[index % theme.series.length], "dot");
  });
}

export function scalingFigures(
  curves: readonly Curve[],
  style: ScalingStyle,
): Record<"time" | "speed-up" | "efficiency", Figure> {
  const { theme, cores } = style;
  const points = curves.flatMap((curve) => curve.points);
  const fewest = Math.min(...points.map(({ workers }) => workers));
  const most = largest(points.map(({ workers }) => workers));
  const ideal = most / fewest;
  // A run that printed another answer has a time, and no speed-up.
  const sound = curves.map((curve) => ({
    ...curve,
    points: curve.points.filter(({ differs }) => !differs),
  }));
  const gains = points.map(({ speedUp }) => speedUp);

  const { shapes, annotations } = advice(curves, style);
  if (most > cores) {
    const shade = { fillcolor: theme.line, opacity: 0.5, line: { width: 0 } };
    shapes.unshift({ ...FULL_HEIGHT, ...shade, type: "rect", x0: cores, x1: 2 * most });
  }
  const margin = { l: 52, r: 16, t: 22, b: 38 };
  const figure = (data: Data[], yaxis: Axis): Figure => ({
    data,
    layout: { xaxis: countAxis(curves, cores), yaxis, margin, shapes, annotations },
  });
  return {
    time: figure(
      measured(curves, style, (point) => point.seconds, formatSeconds),
      secondsAxis(
        points.map(({ seconds }) => seconds),
        "",
      ),
    ),
    "speed-up": figure(
      [
        guide([fewest, most], [1, ideal], theme.muted, "dash"),
        ...amdahlFits(curves, style),
        ...measured(sound, style, (point) => point.speedUp, formatRatio),
      ],
      doublingAxis(
        Math.min(...gains.map(({ low }) => low)),
        largest(
          gains.map(({ high }) => high),
          ideal,
        ),
        "",
        "×",
      ),
    ),
    efficiency: figure(
      [
        guide([fewest, most], [1, 1], theme.muted, "dash"),
        ...measured(sound, style, (point) => point.efficiency, formatPercent),
      ],
      {
        tickformat: ".0%",
        range: [
          0,
          0.08 +
            largest(
              points.map(({ efficiency }) => efficiency.high),
              1,
            ),
        ],
      },
    ),
  };
}
