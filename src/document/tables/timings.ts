import type { Curve } from "../../analysis/scaling";
import { largest, type Estimate } from "../../analysis/statistics";
import { formatSpeedUp, type Comparison } from "../../analysis/variants";
import {
  capitalised,
  formatCount,
  formatPercent,
  formatSeconds,
  plural,
  roundToDigits,
} from "../../report/format";
import type { Machine } from "../../report/schema";
import type { Table } from "../model";
import { numeric, tableOf, text } from "../table";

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
  const { rows, hasBaseline } = comparison;
  const whole = largest(rows.map(({ variant }) => variant.slice?.size ?? 0));
  const note = rows.some(({ scaled }) => scaled) ? "; ≈ is extrapolated from a part" : "";
  return tableOf(comparisonCaption(comparison) + note, rows, [
    text("Variant", ({ variant }) => variant.label),
    numeric("Median", ({ scaled, seconds }) => (scaled ? "≈ " : "") + formatSeconds(seconds.value)),
    numeric("Interval", ({ scaled, variant: { slice }, seconds }) =>
      scaled ? `timed on ${formatShare((slice?.size ?? 0) / whole)}` : formatInterval(seconds),
    ),
    hasBaseline &&
      numeric("Speed-up", ({ speedUp }, index) =>
        speedUp ? formatChange(speedUp) : index === 0 ? "baseline" : "none",
      ),
    text("Answer", ({ variant: { agrees } }) =>
      agrees === null ? "not checked" : agrees ? "agrees" : "WRONG",
    ),
    rows.some(({ extrapolated }) => extrapolated !== null) &&
      numeric("Whole file (extrapolated)", ({ extrapolated }) =>
        extrapolated === null ? "" : `≈ ${formatSeconds(extrapolated)}`,
      ),
  ]);
}

export function scalingTable(curves: readonly Curve[]): Table {
  const isExternal = curves.every(({ external }) => external);
  const [what, on] = isExternal ? ["Program", `${curves[0]?.unit}s`] : ["Variant", "workers"];
  const gain = curves.some(({ isWeak }) => isWeak) ? "Scaled speed-up" : "Speed-up";
  const rows = curves.flatMap(({ label, points }) =>
    points.map((point, index) => ({ ...point, label, isBase: index === 0 })),
  );
  return tableOf(`Time against ${on}`, rows, [
    text(what, ({ label }) => label),
    numeric(capitalised(on), ({ workers }) => String(workers)),
    !isExternal && numeric("Busy", ({ busy }) => String(busy?.workers ?? "")),
    numeric("Median", ({ seconds }) => formatSeconds(seconds.value)),
    numeric(gain, ({ isBase, differs, speedUp }) =>
      differs ? "wrong answer" : isBase ? "baseline" : formatSpeedUp(speedUp),
    ),
    numeric("Efficiency", ({ differs, efficiency }) =>
      differs ? "" : formatPercent(efficiency.value),
    ),
  ]);
}

export function describeMachine(machine: Machine): string {
  const { runtime, system, processor, cores, coresFrom, unit = "core" } = machine;
  const parts = [`${runtime} on ${system}`, processor, `${plural(cores, unit)} (${coresFrom})`];
  return parts.filter(Boolean).join(" · ");
}
