import type { Data, Layout } from "plotly.js";
import { formatCount } from "../../../report/format";
import { plainLabel, themed, type Axis, type Figure } from "../../../widgets/figure";
import type { Range } from "../../../widgets/range";
import type { Theme } from "../../../widgets/theme";
import type { Trio, Window } from "../answer";
import { contigsIn, extremes, windowsIn, type GenomeAxis, type Placed } from "./genome-axis";

const MOST_NAMED_CONTIGS = 30;
const MOST_MARKED = 150;
const GAP = 0.07;

interface Line {
  name: string;
  value(window: Window): number | null;
}

type Point = Placed & { y: number };

function rowsOf({ P1, P2, P3 }: Trio): { title: string; lines: Line[] }[] {
  const line = (name: "D" | "df" | "fdM"): Line => ({ name, value: (window) => window[name] });
  const fd: Line = { name: "fd", value: ({ D, fd: value }) => ((D ?? -1) < 0 ? null : value) };
  const distances: Line[] = [
    { name: `${P2}–${P3}`, value: (window) => window.dXY_P2_P3 },
    { name: `${P1}–${P3}`, value: (window) => window.dXY_P1_P3 },
    { name: `${P1}–${P2}`, value: (window) => window.dXY_P1_P2 },
  ];
  return [
    { title: "D, df", lines: [line("D"), line("df")] },
    { title: "fd, fdM", lines: [line("fdM"), fd] },
    { title: "dXY", lines: distances },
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
  if (step >= 1e5) return `${position / 1e6}M`;
  return step >= 1e3 ? `${formatCount(position / 1e3)}k` : formatCount(position);
}

/** Positions where one contig is in view, and else the contigs' names. */
function positionAxis(genome: GenomeAxis, range: Range): Axis {
  const [from, to] = range.map((share) => share * genome.length);
  const contigs = contigsIn(genome, range);
  const shared: Axis = { range: [from, to], fixedrange: false, showgrid: false, ticks: "outside" };
  if (contigs.length === 1) {
    const [{ name, offset }] = contigs;
    const power = 10 ** Math.max(0, Math.floor(Math.log10((to - from) / 4)));
    const step = power * ([1, 2, 5].find((each) => (to - from) / (each * power) <= 6) ?? 10);
    const first = Math.ceil((from - offset) / step);
    const positions = Array.from({ length: 7 }, (_, index) => (first + index) * step);
    return {
      ...shared,
      tickvals: positions.map((position) => offset + position),
      ticktext: positions.map((position) => formatPosition(position, step)),
      title: { text: plainLabel(name) },
    };
  }
  const named = contigs.filter(({ length }) => length * 2 * MOST_NAMED_CONTIGS > to - from);
  return {
    ...shared,
    ticks: "",
    tickvals: named.map(
      ({ offset, length }) => (Math.max(from, offset) + Math.min(to, offset + length)) / 2,
    ),
    ticktext: named.map(({ name }) => plainLabel(name)),
    title: { text: `${formatCount(contigs.length)} contigs` },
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

export function windowsFigure(trio: Trio, genome: GenomeAxis, range: Range, theme: Theme): Figure {
  const windows = windowsIn(genome, range);
  const rows = rowsOf(trio).filter(
    ({ title }) => title !== "dXY" || genome.windows[0].window.dXY_P1_P2 !== null,
  );
  const colours = [theme.series[1], theme.series[0], theme.series[2]];
  const data: Data[] = [];
  const axes: Record<string, Axis> = {};
  const annotations: Layout["annotations"] = [];

  for (const [row, { title, lines }] of rows.entries()) {
    const number = row === 0 ? "" : row + 1;
    const solid = lines.map((line) => pointsOf(windows, line, false));
    for (const [index, line] of lines.entries()) {
      const color = colours[index];
      const hovertemplate = `%{text}<br>${plainLabel(line.name)} %{y:.4g}<extra></extra>`;
      const common = { type: "scatter", yaxis: `y${number}`, hovertemplate } as const;
      const marked = windows.length <= MOST_MARKED;
      // A window between two gaps has no line to show it.
      const isAlone = (_: unknown, at: number, points: (Point | null)[]): boolean =>
        !points[at - 1] && !points[at + 1];
      const mode = marked || solid[index].some(isAlone) ? "lines+markers" : "lines";
      const size = marked ? 4.5 : 2.5;
      const ring = { color, size: size + 1.5, symbol: "circle-open" };
      data.push(
        {
          ...common,
          ...columnsOf(solid[index]),
          mode,
          line: { color, width: 1.2 },
          marker: { color, size },
        },
        { ...common, ...columnsOf(pointsOf(windows, line, true)), mode: "markers", marker: ring },
      );
    }
    const top = 1 - row / rows.length;
    const yaxis: Axis = {
      domain: [top - 1 / rows.length + (row < rows.length - 1 ? GAP : 0), top],
      title: { text: title },
      zeroline: true,
      zerolinecolor: theme.muted,
      exponentformat: "e",
      ...valueRange(solid.flat().filter((point) => point !== null)),
    };
    axes[`yaxis${number}`] = themed({ yaxis }, theme).yaxis as Axis;
    const keys = lines.map(
      ({ name }, index) => `<span style="color:${colours[index]}">●</span> ${plainLabel(name)}`,
    );
    annotations.push({
      text: keys.join("   "),
      xref: "paper",
      yref: "paper",
      x: 1,
      y: top,
      xanchor: "right",
      yanchor: "bottom",
      showarrow: false,
    });
  }

  const contigs = contigsIn(genome, range);
  const banded = contigs.length > 2 * MOST_NAMED_CONTIGS ? [] : contigs;
  const shapes: Layout["shapes"] = banded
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
  const xaxis = { ...positionAxis(genome, range), anchor: `y${rows.length}` } as Axis;
  return {
    data,
    layout: { ...axes, xaxis, annotations, shapes, margin: { l: 56, r: 12, t: 22, b: 44 } },
  };
}
