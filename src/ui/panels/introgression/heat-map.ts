import { largest } from "../../../analysis/statistics";
import type { Trio } from "../../../domains/genetics/answer";
import { compareNames } from "../../../domains/genetics/populations";
import {
  bestOfEachPair,
  isSignificant,
  membersOf,
  sharingPair,
} from "../../../domains/genetics/present";
import { formatValue } from "../../../report/format";
import { plainLabel, type Axis, type Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";

export const MEASURES = { D: "Patterson's D", Z: "Z", f4: "f4-ratio" };
export type Measure = keyof typeof MEASURES;

const LONGEST_LABEL = 14;

interface PairGrid {
  names: string[];
  /** Symmetric: the strongest trio in which the two share an excess. */
  cells: (Trio | null)[][];
}

export function pairGrid(trios: readonly Trio[]): PairGrid {
  const names = [...new Set(trios.flatMap(membersOf))].toSorted(compareNames);
  const cells = names.map(() => names.map((): Trio | null => null));
  for (const trio of bestOfEachPair(trios)) {
    const [x, y] = sharingPair(trio).map((name) => names.indexOf(name));
    cells[x][y] = cells[y][x] = trio;
  }
  return { names, cells };
}

function valueOf({ statistics, Z_patterson: Z }: Trio, measure: Measure): number | null {
  const value = { D: statistics.D_patterson, Z, f4: statistics.f4_ratio }[measure];
  return value === null ? null : Math.abs(value);
}

function describe(trio: Trio): string {
  const { P1, P2, P3, statistics, Z_patterson: Z } = trio;
  const figures = `Patterson's D ${formatValue(statistics.D_patterson)}, Z ${Z?.toFixed(2)}, f4-ratio ${formatValue(statistics.f4_ratio)}`;
  return `${plainLabel(`((${P1}, ${P2}), ${P3})`)}<br>${figures}`;
}

/** The cells of the pair that shares an excess in `chosen` are outlined. */
export function heatMapFigure(
  { names, cells }: PairGrid,
  measure: Measure,
  chosen: Trio,
  height: number,
  theme: Theme,
): Figure {
  const pair = sharingPair(chosen).map((name) => names.indexOf(name));
  const outlined = pair.includes(-1) ? [] : [pair, pair.toReversed()];
  const z = cells.map((row) => row.map((trio) => trio && valueOf(trio, measure)));
  const dots = cells.flatMap((row, y) =>
    row.flatMap((trio, x) => (trio && isSignificant(trio) ? { x, y } : [])),
  );
  const cut = (name: string): string =>
    name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
  const labels = names.map(cut);
  const size = Math.max(6, Math.min(12, (0.7 * height) / names.length));
  // Margins that Plotly works out take it several more passes.
  const longest = largest(labels.map(({ length }) => length));
  const room = 16 + 0.62 * size * longest;
  const isUpright = longest * names.length <= 40;
  const rowsHaveRoom = names.length * size <= height - room;
  const axis: Axis = {
    automargin: false,
    tickvals: [...names.keys()],
    ticktext: labels.map(plainLabel),
    tickfont: { size },
    ticks: "",
    showgrid: false,
  };
  const gap = names.length > 40 ? 0 : 1;
  const shades = theme.dark ? ["#1f2c3a", "#2f7fc1", "#bfe3ff"] : ["#e7f1fa", "#4a9bd4", "#08306b"];
  return {
    data: [
      {
        type: "heatmap",
        z,
        zmin: 0,
        zmax: largest(z.flat().map((value) => value ?? 0)) || 1,
        colorscale: shades.map((shade, index): [number, string] => [index / 2, shade]),
        colorbar: {
          thickness: 10,
          outlinewidth: 0,
          title: { text: MEASURES[measure], side: "right" },
        },
        xgap: gap,
        ygap: gap,
        hoverongaps: false,
        hoverinfo: "text",
        text: cells.map((row) => row.map((trio) => (trio ? describe(trio) : ""))) as never,
      },
      {
        type: "scatter",
        mode: "markers",
        x: dots.map(({ x }) => x),
        y: dots.map(({ y }) => y),
        marker: {
          size: Math.max(2, Math.min(7, 110 / names.length)),
          color: "#ffffff",
          line: { color: "#000000", width: 0.7 },
        },
        hoverinfo: "skip",
      },
    ],
    layout: {
      xaxis: { ...axis, tickangle: isUpright ? 0 : -90, range: [-0.5, names.length - 0.5] },
      yaxis: {
        ...axis,
        range: [names.length - 0.5, -0.5],
        ...(!rowsHaveRoom && { tickvals: [], ticktext: [], title: { text: "In the same order" } }),
      },
      shapes: outlined.map(([x, y]) => ({
        type: "rect",
        x0: x - 0.5,
        x1: x + 0.5,
        y0: y - 0.5,
        y1: y + 0.5,
        line: { color: theme.series[0], width: 2 },
      })),
      margin: { l: rowsHaveRoom ? room : 40, r: 84, t: 24, b: isUpright ? 28 : room },
    },
  };
}
