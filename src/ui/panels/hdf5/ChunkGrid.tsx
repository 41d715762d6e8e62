import type { ReactNode } from "react";
import type { DatasetFacts, Range } from "../../../domains/hdf5/answer";
import { chunksAlong, extentOf } from "../../../domains/hdf5/selection";
import { formatCount } from "../../../report/format";
import { useTheme } from "../../kit/theme";
import styles from "./panel.module.css";
import { spansOf, type Span } from "./spans";

const [WIDTH, HEIGHT, MARGIN] = [200, 130, 16];
const CLOSEST_LINES = 5;
const THINNEST = 2;
const CLOSEST_SPANS = 1;

interface Props {
  dataset: DatasetFacts;
  ranges: readonly Range[];
}

interface Side {
  label: string;
  /** Where the edges of chunks are drawn; every so many, if all would merge. */
  lines: number[];
  every: number;
  /** In pixels. */
  wanted: Span[];
  touched: Span[];
}

function sideOf(
  { shape, chunks }: DatasetFacts,
  ranges: readonly Range[],
  axis: number | undefined,
  pixels: number,
): Side {
  if (axis === undefined)
    return { label: "", lines: [], every: 1, wanted: [[0, pixels]], touched: [[0, pixels]] };
  const [size, range, side] = [shape[axis], ranges[axis], chunks?.[axis]];
  const scale = pixels / size;
  const extent = extentOf(range);
  const unit = side ?? 1;
  const aligned = Math.floor((size - extent) / 3 / unit) * unit;
  const start =
    range.start ?? aligned + Math.max(0, Math.floor((Math.min(unit, size) - extent) / 2));
  const spans = (each: number): Span[] =>
    spansOf({ ...range, start }, each, CLOSEST_SPANS / scale).map(([from, to]) => [
      from * scale,
      Math.max(from * scale + THINNEST, Math.min(size, to) * scale),
    ]);
  const every = Math.ceil(CLOSEST_LINES / (unit * scale));
  const count = side ? Math.ceil(size / side / every) - 1 : 0;
  return {
    label: `axis ${axis}: ${formatCount(size)}`,
    lines: Array.from({ length: count }, (_, line) => (line + 1) * every * unit * scale),
    every: side ? every : 1,
    wanted: spans(1),
    touched: spans(unit),
  };
}

/** The two axes that show the most: that along which most chunks are crossed, and the most wasteful other. */
function axesToShow(
  { shape, chunks }: DatasetFacts,
  ranges: readonly Range[],
): (number | undefined)[] {
  const side = (axis: number): number => chunks?.[axis] ?? 1;
  const best = (axes: number[], score: (axis: number) => number): number =>
    axes.toSorted((a, b) => score(b) - score(a))[0];
  const all = [...shape.keys()];
  if (all.length === 1) return [undefined, 0];
  const first = best(all, (axis) => chunksAlong(ranges[axis], side(axis)));
  const second = best(
    all.filter((axis) => axis !== first),
    (axis) => side(axis) / ranges[axis].count,
  );
  return [Math.min(first, second), Math.max(first, second)];
}

export function ChunkGrid({ dataset, ranges }: Props): ReactNode {
  const { series, muted } = useTheme();
  const [down, across] = axesToShow(dataset, ranges);
  const height = down === undefined ? HEIGHT / 3 : HEIGHT;
  const [y, x] = [sideOf(dataset, ranges, down, height), sideOf(dataset, ranges, across, WIDTH)];
  const boxes = (part: "wanted" | "touched"): string =>
    y[part]
      .flatMap(([top, bottom]) =>
        x[part].map(([left, right]) => `M${left} ${top}H${right}V${bottom}H${left}Z`),
      )
      .join("");
  const grid = [
    ...x.lines.map((at) => `M${at} 0V${height}`),
    ...y.lines.map((at) => `M0 ${at}H${WIDTH}`),
  ];
  return (
    <figure className={styles.grid}>
      <svg
        viewBox={`${-MARGIN} ${-MARGIN} ${WIDTH + MARGIN + 2} ${height + MARGIN + 2}`}
        role="img"
        aria-label="The selection on the grid of chunks"
      >
        {dataset.chunks && <path d={boxes("touched")} fill={series[0]} opacity={0.35} />}
        <path d={grid.join("")} stroke={muted} strokeWidth={0.75} opacity={0.7} />
        <path d={boxes("wanted")} fill={series[1]} opacity={0.85} />
        <rect width={WIDTH} height={height} fill="none" stroke={muted} />
        <g fill={muted} fontSize={11} textAnchor="middle">
          <text x={WIDTH / 2} y={-5}>
            {x.label}
          </text>
          <text transform={`translate(-5 ${height / 2}) rotate(-90)`}>{y.label}</text>
        </g>
      </svg>
      <figcaption>
        <small>
          <i style={{ background: series[1] }} /> wanted{" "}
          {dataset.chunks ? (
            <>
              <i style={{ background: series[0], opacity: 0.35 }} /> touched
            </>
          ) : (
            "· no chunks"
          )}
          {Math.max(x.every, y.every) > 1 && " · edges thinned"}
        </small>
      </figcaption>
    </figure>
  );
}
