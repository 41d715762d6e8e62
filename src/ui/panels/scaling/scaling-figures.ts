import type { Annotations, Data } from "plotly.js";
import { amdahlSpeedUp, type Curve, type CurvePoint } from "../../../analysis/scaling";
import { largest, type Estimate } from "../../../analysis/statistics";
import { worthwhileCores } from "../../../findings/worthwhile-cores";
import { formatPercent, formatRatio, formatSeconds, plural } from "../../../report/format";
import { errorBars, plainLabel, secondsAxis, type Axis, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";

const SYMBOLS = ["square", "circle", "diamond", "triangle-up", "cross", "star"];
export const LEGEND_SYMBOLS = ["■", "●", "◆", "▲", "✚", "★"];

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
  return curves.map(({ variant, label, points, external }, index) => {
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
          `${plainLabel(label)}, ${plural(workers, external ? "core" : "worker")}: ${format(estimates[at].value)}`,
      ),
      hoverinfo: "text",
    };
  });
}

/** Points to the most cores that still pay. `heightOf` is in the axis' own terms: a logarithm, on a log axis. */
function advice(
  curves: readonly Curve[],
  { theme, advised }: ScalingStyle,
  heightOf: (point: CurvePoint) => number,
): Partial<Annotations>[] {
  const curve = curves.find(({ variant }) => variant === advised);
  const best = curve && worthwhileCores(curve);
  if (!best) return [];
  const { points, label } = curve;
  const isFirst = best === points[0];
  const whose = curves.length > 1 ? `${plainLabel(label)}: ask` : "Ask";
  const isOnLeft = best.workers ** 2 <= points[0].workers * points[points.length - 1].workers;
  return [
    {
      x: Math.log10(best.workers),
      y: heightOf(best),
      text: `<b>${whose} for ${plural(best.workers, "core")}</b>`,
      font: { color: theme.text },
      bgcolor: theme.surface,
      xanchor: isOnLeft ? "left" : "right",
      ax: isOnLeft ? 10 : -10,
      ay: isFirst || !isOnLeft ? -26 : 26,
      arrowcolor: theme.text,
      arrowhead: 0,
      arrowwidth: 1,
      standoff: 6,
    },
  ];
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

/** Doublings are evenly spaced, so the charts read alike for 2 workers and for 128. */
function doublingAxis(low: number, high: number, title: string, suffix = ""): Axis {
  const tickvals: number[] = high <= 3 && high / low <= 5 && suffix ? [0.75, 1.5, 3] : [];
  for (let tick = 2 ** Math.floor(Math.log2(low)); tick <= high; tick *= 2) tickvals.push(tick);
  const margin = 0.06 * Math.max(0.3, Math.log10(high / low));
  return {
    type: "log",
    range: [Math.log10(low) - margin, Math.log10(high) + margin],
    tickvals,
    ticktext: tickvals.map((tick) => tick + suffix),
    title: { text: title },
  };
}

/** Ticks at the counts that were run, such as 6, 12 and 24, as far as their labels fit. */
function countAxis(curves: readonly Curve[], cores: number): Axis {
  const all = curves.flatMap(({ points }) => points.map(({ workers }) => workers));
  const counts = [...new Set(all)].toSorted((a, b) => a - b);
  const [fewest, most] = [counts[0], counts[counts.length - 1]];
  const leastStep = (most / fewest) ** (1 / (most < 1000 ? 8 : 5));
  const tickvals = [fewest];
  for (const count of counts.slice(1)) {
    if (count >= leastStep * tickvals[tickvals.length - 1]) tickvals.push(count);
  }
  const name = curves.every(({ external }) => external) ? "Cores" : "Workers";
  const title = most > cores ? `${name} (shaded: more than the ${cores} there are)` : name;
  return { ...doublingAxis(fewest, most, title), tickvals, ticktext: tickvals.map(String) };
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
  const gains = points.map(({ speedUp }) => speedUp);

  const beyondCores = {
    type: "rect",
    xref: "x",
    yref: "paper",
    x0: cores,
    x1: 2 * most,
    y0: 0,
    y1: 1,
  } as const;
  const figure = (data: Data[], heightOf: (point: CurvePoint) => number, yaxis: Axis): Figure => ({
    data,
    layout: {
      xaxis: countAxis(curves, cores),
      yaxis,
      annotations: advice(curves, style, heightOf),
      margin: { l: 52, r: 16, t: 22, b: 38 },
      shapes:
        most > cores
          ? [
              {
                ...beyondCores,
                fillcolor: theme.line,
                opacity: 0.5,
                line: { width: 0 },
                layer: "below",
              },
            ]
          : [],
    },
  });
  return {
    time: figure(
      measured(curves, style, (point) => point.seconds, formatSeconds),
      ({ seconds }) => Math.log10(seconds.value),
      secondsAxis(
        points.map(({ seconds }) => seconds),
        "",
      ),
    ),
    "speed-up": figure(
      [
        guide([fewest, most], [1, ideal], theme.muted, "dash"),
        ...amdahlFits(curves, style),
        ...measured(curves, style, (point) => point.speedUp, formatRatio),
      ],
      ({ speedUp }) => Math.log10(speedUp.value),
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
        ...measured(curves, style, (point) => point.efficiency, formatPercent),
      ],
      ({ efficiency }) => efficiency.value,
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
