/** Where variants stand against the machine's ceilings. They count work in `flops` and `bytes`. */
import { formatCount } from "../report/format";
import type { Machine, Report, Variant } from "../report/schema";
import { medianEstimate, type Estimate } from "./statistics";

export type Ceiling = NonNullable<Machine["ceilings"]>[number];
export type Precision = "float32" | "float64";

export interface RooflinePoint {
  variant: Variant;
  precision: Precision;
  /** Operations for each byte that must be read or written. */
  intensity: number;
  /** Operations a second. */
  rate: Estimate;
  /** Null on a GPU, and for a number of workers whose ceilings were not measured. */
  roof: { ceiling: Ceiling; limit: "memory" | "arithmetic"; share: number } | null;
}

/** The most operations a second that work of this intensity can reach. */
export function attainable(ceiling: Ceiling, precision: Precision, intensity: number): number {
  return Math.min(ceiling[precision], ceiling.bandwidth * intensity);
}

/** A damaged Report could hold a ceiling of zero. */
export function ceilingsOf({ ceilings = [] }: Machine): Ceiling[] {
  return ceilings.filter((each) => each.float32 > 0 && each.float64 > 0 && each.bandwidth > 0);
}

export function rooflinePoints(report: Pick<Report, "variants" | "machine">): RooflinePoint[] {
  const ceilings = ceilingsOf(report.machine);
  return report.variants.flatMap((variant): RooflinePoint[] => {
    const { flops, bytes, float32 } = variant.counters;
    if (!(flops > 0 && bytes > 0) || variant.agrees === false) return [];
    const precision = float32 === 1 ? "float32" : "float64";
    const intensity = flops / bytes;
    const { value, low, high } = medianEstimate(variant.seconds);
    const rate = { value: flops / value, low: flops / high, high: flops / low };
    const ceiling = ceilings.find(({ workers }) => workers === variant.workers);
    if (!ceiling || variant.backend === "webgpu") {
      return [{ variant, precision, intensity, rate, roof: null }];
    }
    const most = attainable(ceiling, precision, intensity);
    const limit = most < ceiling[precision] ? "memory" : "arithmetic";
    const roof = { ceiling, limit, share: rate.value / most } as const;
    return [{ variant, precision, intensity, rate, roof }];
  });
}

function formatRate(perSecond: number, unit: string): string {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log10(perSecond * 1.0005) / 3)));
  const scaled = perSecond / 1000 ** power;
  const digits = scaled >= 999.5 ? formatCount(scaled) : scaled.toPrecision(3);
  return `${digits} ${["", "k", "M", "G", "T"][power]}${unit}/s`;
}

export const formatFlops = (perSecond: number): string => formatRate(perSecond, "FLOP");
export const formatBandwidth = (perSecond: number): string => formatRate(perSecond, "B");

export function formatIntensity(intensity: number): string {
  return intensity >= 99.5 ? formatCount(intensity) : intensity.toPrecision(2);
}
