import type { Data, Layout } from "plotly.js";
import type { Trio, Window } from "../../../domains/genetics/answer";
import { formatCount } from "../../../report/format";
import { plainLabel, type Axis, type Figure } from "../../kit/figure";
import type { Range } from "../../kit/range";
import type { Theme } from "../../kit/theme";
import { roundStep } from "../../kit/ticks";
import {
  contigsIn,
  extremes,
  windowsIn,
  type Contig,
  type GenomeAxis,
  type Placed,
} from "./genome-axis";

const MOST_BANDED = 60;
/** A contig is named if its share of these has room for the name. */
const AXIS_CHARACTERS = 100;
const MOST_MARKED = 150;

interface Line {
  name: string;
  value(window: Window): number | null;
}

export interface Track {
  id: string;
  title: string;
  lines: Line[];
}

type Point = Placed & { y: number };

/** Older Reports have only the derived-only D. */
export function hasPattersonsD(windows: readonly Window[]): boolean {
  return windows[0]?.D_patterson !== undefined;
}

export function tracksOf({ P1, P2, P3, windows = [] }: Trio): Track[] {
  const line = (name: "df" | "fdM"): Line => ({ name, value: (window) => window[name] });
  const D: Line = hasPattersonsD(windows)
    ? { name: "Patterson's D", value: (window) => window.D_patterson ?? null }
    : { name: "Derived-only D", value: (window) => window.D };
  // fd means nothing where its numerator, which is also that of the derived-only D, is negative.
  const fd: Line = {
    name: "fd, where ABBA ≥ BABA",
    value: (window) => ((window.D ?? -1) < 0 ? null : window.fd),
  };
  const distances: Line[] = [
    { name: `dXY of ${P2}–${P3}`, value: (window) => window.dXY_P2_P3 },
    { name: `${P1}–${P3}`, value: (window) => window.dXY_P1_P3 },
    { name: `${P1}–${P2}`, value: (window) => window.dXY_P1_P2 },
  ];
  return [
    { id: "D", title: `${D.name} and df`, lines: [D, line("df")] },
    { id: "fd", title: "fd and fdM", lines: [line("fdM"), fd] },
    // Without positions, a window has no length.
    ...(windows[0]?.dXY_P1_P2 === null ? [] : [{ id: "dXY", title: "dXY", lines: distances }]),
  ];
}

/** A null breaks the line: between contigs, and over windows that have no value to draw. */
function pointsOf(windows: readonly Placed[], { value }: Line, thin: boolean): (Point | null)[] {
  const all: Point[] = [];
  for (const placed of windows) {
    const y = placed.window.thin === thin ? value(placed.window) : null;
    if (y !== null) all.push({ ...placed, y });
  }
  const points = extremes(all);
  const follows = (point: Point, before: Point): boolean =>
    point.window.chrom === before.window.chrom &&
    (points !== all || point.index === before.index + 1);
  return points.flatMap((point, at) =>
    at === 0 || follows(point, points[at - 1]) ? [point] : [null, point],
  );
}

function columnsOf(
  points: readonly (Point | null)[],
): Record<"x" | "y", (number | null)[]> & { text: string[] } {
  const place = ({ chrom, start, end, sites }: Window): string =>
    `${plainLabel(chrom)}: ${start}–${end}, ${sites} sites`;
  return {
    x: points.map((point) => point?.x ?? null),
    y: points.map((point) => point?.y ?? null),
    text: points.map((point) => (point ? place(point.window) : "")),
  };
}

function formatPosition(position: number, step: number): string {
  if (step >= 1e5 && position > 0) return `${position / 1e6}M`;
  return step >= 1e3 && position > 0 ? `${formatCount(position / 1e3)}k` : formatCount(position);
}

/** Positions where one contig is in view, and else the contigs' names. */
function positionAxis(genome: GenomeAxis, range: Range): Axis {
  const [from, to] = range.map((share) => share * genome.length);
  const contigs = contigsIn(genome, range);
  const shared: Axis = { range: [from, to], fixedrange: false, showgrid: false, ticks: "outside" };
  if (contigs.length === 1) {
    const [{ offset }] = contigs;
    const step = roundStep(Math.max(1, (to - from) / 6));
    const first = Math.ceil((from - offset) / step);
    const positions = Array.from({ length: 7 }, (_, index) => (first + index) * step);
    return {
      ...shared,
      tickvals: positions.map((position) => offset + position),
      ticktext: positions.map((position) => formatPosition(position, step)),
    };
  }
  const labelOf = ({ name }: Contig): string =>
    contigs.length > 8 ? name.replace(/^chr/i, "") : name;
  const named = contigs.filter(
    (contig) => (contig.length / (to - from)) * AXIS_CHARACTERS > labelOf(contig).length,
  );
  return {
    ...shared,
    ticks: "",
    tickvals: named.map(
      ({ offset, length }) => (Math.max(from, offset) + Math.min(to, offset + length)) / 2,
    ),
    ticktext: named.map((contig) => plainLabel(labelOf(contig))),
  };
}

/** Thin windows swing widely, and must not flatten the rest. */
function valueRange(points: readonly Point[]): Axis {
  if (points.length < 2) return {};
  const values = points.map(({ y }) => y);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const margin = 0.12 * (high - low);
  return margin > 0 ? { range: [low < 0 ? low - margin : -margin / 3, high + margin] } : {};
}

/** Every other contig, while they are few enough to tell apart. */
function bands(contigs: readonly Contig[], theme: Theme): Layout["shapes"] {
  if (contigs.length > MOST_BANDED) return [];
  return contigs
    .filter((_, index) => index % 2 === 1)
    .map(({ offset, length }) => ({
      type: "rect",
      layer: "below",
      yref: "paper",
      x0: offset,
      x1: offset + length,
      y0: 0,
      y1: 1,
      fillcolor: theme.line,
      opacity: 0.35,
      line: { width: 0 },
    }));
}

function tracesOf(
  line: Line,
  solid: (Point | null)[],
  windows: readonly Placed[],
  color: string,
): Data[] {
  const few = windows.length <= MOST_MARKED;
  const size = few ? 4.5 : 2.5;
  // A window between two gaps has no line to show it.
  const marked = few ? solid : solid.filter((_, at) => !solid[at - 1] && !solid[at + 1]);
  const ring = { color, size: size + 1.5, symbol: "circle-open" };
  const parts = [
    [solid, { mode: "lines", line: { color, width: 1.2 } }],
    [marked, { mode: "markers", marker: { color, size } }],
    [pointsOf(windows, line, true), { mode: "markers", marker: ring }],
  ] as const;
  const hovertemplate = `%{text}<br>${plainLabel(line.name)} %{y:.4g}<extra></extra>`;
  return parts
    .filter(([points]) => points.length > 0)
    .map(([points, style]) => ({ type: "scatter", hovertemplate, ...columnsOf(points), ...style }));
}

/** The margins are fixed, so that the tracks line up. */
export function trackFigure(
  { lines }: Track,
  genome: GenomeAxis,
  range: Range,
  theme: Theme,
): Figure {
  const windows = windowsIn(genome, range);
  const colours = [theme.series[1], theme.series[0], theme.series[2]];
  const solid = lines.map((line) => pointsOf(windows, line, false));
  const keys = lines.map(
    ({ name }, index) => `<span style="color:${colours[index]}">●</span> ${plainLabel(name)}`,
  );
  const corner = {
    xref: "paper",
    yref: "paper",
    y: 1,
    yanchor: "bottom",
    showarrow: false,
  } as const;
  return {
    data: lines.flatMap((line, index) => tracesOf(line, solid[index], windows, colours[index])),
    layout: {
      xaxis: { ...positionAxis(genome, range), tickangle: 0, automargin: false },
      yaxis: {
        zeroline: true,
        zerolinecolor: theme.muted,
        exponentformat: "e",
        automargin: false,
        ...valueRange(solid.flat().filter((point) => point !== null)),
      },
      annotations: [{ ...corner, x: 0, xanchor: "left", text: keys.join("   ") }],
      shapes: bands(contigsIn(genome, range), theme),
      margin: { l: 52, r: 14, t: 26, b: 26 },
    },
  };
}
