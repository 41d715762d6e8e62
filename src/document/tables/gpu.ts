/** What the GPU was asked to do, and time against size, for the page, the terminal and Markdown. */
import { countsOf, type GpuCounts } from "../../analysis/placement";
import { medianEstimate, type Estimate } from "../../analysis/statistics";
import { formatBytes, formatCount, formatPercent, formatSeconds } from "../../report/format";
import type { Measurements } from "../../report/schema";
import type { Table } from "../model";

export interface SizeCurve {
  label: string;
  onGpu: boolean;
  points: { size: number; seconds: Estimate }[];
}

const COLUMNS: Record<string, (counts: GpuCounts) => string> = {
  Launches: ({ dispatches }) => formatCount(dispatches),
  "Threads each": ({ threads, dispatches }) =>
    dispatches > 0 ? formatCount(threads / dispatches) : "",
  Submits: ({ submits }) => formatCount(submits),
  Waits: ({ waits }) => formatCount(waits),
  Up: ({ bytesUp }) => formatBytes(bytesUp),
  Down: ({ bytesDown }) => formatBytes(bytesDown),
  Busy: ({ dispatches, deviceSeconds = dispatches > 0 ? NaN : 0, wallSeconds = 0 }) =>
    deviceSeconds >= 0 && wallSeconds > 0
      ? formatPercent(Math.min(1, deviceSeconds / wallSeconds))
      : "not timed",
  Compiling: ({ compileSeconds }) => (compileSeconds ? formatSeconds(compileSeconds) : ""),
};

/** A row for each variant that was given the GPU. */
export function countsTable({ variants, machine: { gpu } }: Measurements): Table {
  const adapter = gpu ? ` on ${gpu.name}${gpu.software ? " (software)" : ""}` : "";
  return {
    caption: `One run of each variant${adapter}`,
    columns: [
      { label: "Variant" },
      ...["Run on", ...Object.keys(COLUMNS)].map((label) => ({ label, numeric: true })),
    ],
    rows: variants.flatMap((variant) => {
      const { label, slice } = variant;
      const counts = countsOf(variant);
      const part = slice ? `${formatCount(slice.size)} ${slice.unit}` : "all";
      return counts ? [[label, part, ...Object.values(COLUMNS).map((cell) => cell(counts))]] : [];
    }),
  };
}

/** A wrong variant has no curve. */
export function sizeCurves({ sizes, variants }: Measurements): SizeCurve[] {
  return variants.flatMap(({ id, label, backend, agrees }) => {
    const points = (sizes?.points ?? [])
      .filter(({ variant, size }) => variant === id && size > 0)
      .map(({ size, seconds }) => ({ size, seconds: medianEstimate(seconds) }))
      .toSorted((a, b) => a.size - b.size);
    if (points.length === 0 || agrees === false) return [];
    return [{ label, onGpu: backend === "webgpu", points }];
  });
}

export function sizesTable(report: Measurements): Table {
  return {
    caption: `Time against the number of ${report.sizes?.unit}`,
    columns: [
      { label: "Variant" },
      { label: "Size", numeric: true },
      { label: "Median", numeric: true },
    ],
    rows: sizeCurves(report).flatMap(({ label, points }) =>
      points.map(({ size, seconds }, index) => [
        index === 0 ? label : "",
        formatCount(size),
        formatSeconds(seconds.value),
      ]),
    ),
  };
}
