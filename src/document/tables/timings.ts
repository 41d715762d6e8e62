import type { Curve } from "../../analysis/scaling";
import { largest, type Estimate } from "../../analysis/statistics";
import { formatSpeedUp, type Comparison } from "../../analysis/variants";
import {
  formatCount,
  formatPercent,
  formatSeconds,
  plural,
  roundToDigits,
} from "../../report/format";
import type { Machine } from "../../report/schema";
import type { Table } from "../model";

function formatInterval({ low, high }: Estimate): string {
  return `${formatSeconds(low)} – ${formatSeconds(high)}`;
}

/** A slice can be too thin for a percentage to show it. */
function formatShare(share: number): string {
  return share >= 0.01 ? formatPercent(share) : `1 in ${formatCount(roundToDigits(1 / share, 2))}`;
}

/** A row of zeros is hard to read, and would push the table off its card. */
function formatChange(speedUp: Estimate): string {
  if (speedUp.high >= 0.01) return formatSpeedUp(speedUp);
  return `${formatCount(roundToDigits(1 / speedUp.value, 2))}× slower`;
}

function comparisonCaption({ job, rows }: Comparison): string {
  const { slice } = (rows.find(({ scaled }) => !scaled) ?? rows[0]).variant;
  if (!slice) return job;
  const size = formatCount(slice.size);
  if (slice.of === slice.size) return `${job}, on all ${size} ${slice.unit}`;
  const of = slice.of === null ? "" : ` of ${formatCount(slice.of)}`;
  return `${job}, on the first ${size}${of} ${slice.unit}`;
}

export function comparisonTable(comparison: Comparison): Table {
  const sliced = comparison.rows.some((row) => row.extrapolated !== null);
  const { hasBaseline } = comparison;
  const whole = largest(comparison.rows.map(({ variant }) => variant.slice?.size ?? 0));
  const mixed = comparison.rows.some((row) => row.scaled);
  return {
    caption: comparisonCaption(comparison) + (mixed ? "; ≈ is extrapolated from a part" : ""),
    columns: [
      { label: "Variant" },
      { label: "Median", numeric: true },
      { label: "Interval", numeric: true },
      ...(hasBaseline ? [{ label: "Speed-up", numeric: true }] : []),
      { label: "Answer" },
      ...(sliced ? [{ label: "Whole file (extrapolated)", numeric: true }] : []),
    ],
    rows: comparison.rows.map(({ variant, seconds, scaled, speedUp, extrapolated }, index) => [
      variant.label,
      (scaled ? "≈ " : "") + formatSeconds(seconds.value),
      scaled
        ? `timed on ${formatShare((variant.slice?.size ?? 0) / whole)}`
        : formatInterval(seconds),
      ...(hasBaseline ? [speedUp ? formatChange(speedUp) : index === 0 ? "baseline" : "none"] : []),
      variant.agrees === null ? "not checked" : variant.agrees ? "agrees" : "WRONG",
      ...(sliced ? [extrapolated === null ? "" : `≈ ${formatSeconds(extrapolated)}`] : []),
    ]),
  };
}

export function scalingTable(curves: readonly Curve[]): Table {
  const isExternal = curves.every(({ external }) => external);
  const [what, on] = isExternal ? ["Program", "Cores"] : ["Variant", "Workers"];
  const numbers = [on, ...(isExternal ? [] : ["Busy"]), "Median", "Speed-up", "Efficiency"];
  return {
    caption: `Time against ${on.toLowerCase()}`,
    columns: [{ label: what }, ...numbers.map((label) => ({ label, numeric: true }))],
    rows: curves.flatMap(({ label, points }) =>
      points.map((point, index) => [
        label,
        String(point.workers),
        ...(isExternal ? [] : [String(point.busy?.workers ?? "")]),
        formatSeconds(point.seconds.value),
        index === 0 ? "baseline" : formatSpeedUp(point.speedUp),
        formatPercent(point.efficiency.value),
      ]),
    ),
  };
}

export function describeMachine({ runtime, system, processor, cores, coresFrom }: Machine): string {
  const parts = [`${runtime} on ${system}`, processor, `${plural(cores, "core")} (${coresFrom})`];
  return parts.filter(Boolean).join(" · ");
}
