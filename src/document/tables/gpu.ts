/** What the GPU was asked to do, and time against size, for the page, the terminal and Markdown. */
import { countsOf, type GpuCounts } from "../../analysis/placement";
import { medianEstimate, type Estimate } from "../../analysis/statistics";
import { formatBytes, formatCount, formatPercent, formatSeconds } from "../../report/format";
import type { Measurements } from "../../report/schema";
import type { Table } from "../model";
import { numeric, tableOf, text } from "../table";

export interface SizeCurve {
  label: string;
  onGpu: boolean;
  points: { size: number; seconds: Estimate }[];
}

function formatBusy(counts: GpuCounts): string {
  const { dispatches, deviceSeconds = dispatches > 0 ? NaN : 0, wallSeconds = 0 } = counts;
  const isTimed = deviceSeconds >= 0 && wallSeconds > 0;
  return isTimed ? formatPercent(Math.min(1, deviceSeconds / wallSeconds)) : "not timed";
}

/** A row for each variant that was given the GPU. */
export function countsTable({ variants, machine: { gpu } }: Measurements): Table {
  const adapter = gpu ? ` on ${gpu.name}${gpu.software ? " (software)" : ""}` : "";
  const rows = variants.flatMap((variant) => {
    const counts = countsOf(variant);
    return counts ? [{ ...variant, ...counts }] : [];
  });
  return tableOf(`One run of each variant${adapter}`, rows, [
    text("Variant", ({ label }) => label),
    numeric("Run on", ({ slice }) => (slice ? `${formatCount(slice.size)} ${slice.unit}` : "all")),
    numeric("Launches", ({ dispatches }) => formatCount(dispatches)),
    numeric("Threads each", ({ threads, dispatches }) =>
      dispatches > 0 ? formatCount(threads / dispatches) : "",
    ),
    numeric("Submits", ({ submits }) => formatCount(submits)),
    numeric("Waits", ({ waits }) => formatCount(waits)),
    numeric("Up", ({ bytesUp }) => formatBytes(bytesUp)),
    numeric("Down", ({ bytesDown }) => formatBytes(bytesDown)),
    numeric("Busy", formatBusy),
    numeric("Compiling", ({ compileSeconds }) =>
      compileSeconds ? formatSeconds(compileSeconds) : "",
    ),
  ]);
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
  const rows = sizeCurves(report).flatMap(({ label, points }) =>
    points.map((point, index) => ({ ...point, label: index === 0 ? label : "" })),
  );
  return tableOf(`Time against the number of ${report.sizes?.unit}`, rows, [
    text("Variant", ({ label }) => label),
    numeric("Size", ({ size }) => formatCount(size)),
    numeric("Median", ({ seconds }) => formatSeconds(seconds.value)),
  ]);
}
