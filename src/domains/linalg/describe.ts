/** Shapes and rates in words. It loads no kernel. */
import { formatFlops, rooflinePoints, type RooflinePoint } from "../../analysis/roofline";
import type { Estimate } from "../../analysis/statistics";
import { gainOver } from "../../analysis/variants";
import { formatCount, formatPercent } from "../../report/format";
import type { Measurements } from "../../report/schema";

/** A gain below this is not worth a finding. */
const WORTHWHILE_GAIN = 2;
/** Less work takes microseconds, however it is done. */
const LEAST_FLOPS = 1e6;

export function formatShape(...sides: number[]): string {
  return sides.map(formatCount).join(" × ");
}

export function pointOf(report: Measurements, id: string): RooflinePoint | undefined {
  return rooflinePoints(report).find(({ variant }) => variant.id === id);
}

export function describeRate({ rate, roof }: RooflinePoint): string {
  return `${formatFlops(rate.value)}${roof ? ` (${formatPercent(roof.share)} of one core's ceiling)` : ""}`;
}

/** The plain and the tuned variant, where tuning gained enough to be worth a finding. */
export function gainFromTuning(
  report: Measurements,
): { plain: RooflinePoint; tuned: RooflinePoint; gain: Estimate } | null {
  const [plain, tuned] = ["as-written", "tuned"].map((id) => pointOf(report, id));
  const gain = gainOver(plain?.variant, tuned?.variant);
  if (!plain || !tuned || !gain) return null;
  const isWorthwhile = gain.low >= WORTHWHILE_GAIN && tuned.variant.counters.flops >= LEAST_FLOPS;
  return isWorthwhile ? { plain, tuned, gain } : null;
}
