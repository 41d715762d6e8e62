import type { ReactNode } from "react";
import { formatBytes, formatCount, formatPercent, formatSeconds } from "../../report/format";
import { countsOf, type GpuCounts } from "../../report/placement";
import { Card } from "../../widgets/Card";
import { DataTable } from "../../widgets/DataTable";
import { Notes } from "../../widgets/SectionView";
import type { CardProps } from "../report/card-props";

const COLUMNS: Record<string, (counts: GpuCounts) => string> = {
  Launches: ({ dispatches }) => formatCount(dispatches),
  "Threads each": ({ threads, dispatches }) =>
    dispatches > 0 ? formatCount(threads / dispatches) : "",
  Submits: ({ submits }) => formatCount(submits),
  Waits: ({ waits }) => formatCount(waits),
  Up: ({ bytesUp }) => formatBytes(bytesUp),
  Down: ({ bytesDown }) => formatBytes(bytesDown),
  Busy: ({ deviceSeconds, wallSeconds }) =>
    deviceSeconds !== undefined && wallSeconds
      ? formatPercent(Math.min(1, deviceSeconds / wallSeconds))
      : "not timed",
  Compiling: ({ compileSeconds }) => (compileSeconds ? formatSeconds(compileSeconds) : ""),
};

export default function GpuCard({ report: { variants, machine }, chosen }: CardProps): ReactNode {
  const counted = variants.flatMap((variant) => {
    const counts = countsOf(variant);
    return counts ? [{ variant, counts }] : [];
  });
  if (counted.length === 0) return null;
  const adapter = machine.gpu
    ? ` on ${machine.gpu.name}${machine.gpu.software ? " (software)" : ""}`
    : "";
  const table = {
    caption: `One run of each variant${adapter}`,
    columns: [
      { label: "Variant" },
      ...["Run on", ...Object.keys(COLUMNS)].map((label) => ({ label, numeric: true })),
    ],
    rows: counted.map(({ variant: { label, slice }, counts }) => [
      label,
      slice ? `${formatCount(slice.size)} ${slice.unit}` : "all",
      ...Object.values(COLUMNS).map((cell) => cell(counts)),
    ]),
  };
  const lit = chosen?.view === "gpu";
  return (
    <Card id="gpu" title="What the GPU was asked to do" lit={lit}>
      <DataTable table={table} isLit={(row) => lit && counted[row].variant.id === chosen.variant} />
      <Notes
        notes={[
          "Busy is the share of the run in which a kernel was on the device, by its own timestamps. Shaders are compiled once, before any timing, and variants may share them.",
        ]}
      />
    </Card>
  );
}
