import { formatRatio } from "./format";
import type { Variant } from "./schema";
import { exceedsNoise, medianEstimate, speedUp, type Estimate } from "./statistics";

export interface ComparedVariant {
  variant: Variant;
  seconds: Estimate;
  /** Against the first variant of the job. Null for that one, and for a wrong answer. */
  speedUp: Estimate | null;
  /** A prediction for the whole input, when the variant ran on a part of it. */
  extrapolated: number | null;
}

export interface Comparison {
  job: string;
  rows: ComparedVariant[];
}

function compare(variant: Variant, baseline: Variant): ComparedVariant {
  const seconds = medianEstimate(variant.seconds);
  const { slice } = variant;
  const comparable = variant !== baseline && variant.agrees !== false;
  return {
    variant,
    seconds,
    speedUp: comparable ? speedUp(baseline.seconds, variant.seconds) : null,
    extrapolated:
      slice?.of && slice.of > slice.size ? (seconds.value * slice.of) / slice.size : null,
  };
}

/** The user's own programs are left out: no answer of theirs was checked, and compare/ judges them. */
export function compareVariants(all: readonly Variant[]): Comparison[] {
  const variants = all.filter(({ backend }) => backend !== "external");
  return [...new Set(variants.map(({ job }) => job))].map((job) => {
    const members = variants.filter((variant) => variant.job === job);
    return { job, rows: members.map((variant) => compare(variant, members[0])) };
  });
}

/** Null unless both were measured. */
export function gainOver(baseline?: Variant, variant?: Variant): Estimate | null {
  return baseline && variant ? speedUp(baseline.seconds, variant.seconds) : null;
}

/** Single runs have no interval, and none is shown. */
export function formatSpeedUp(ratio: Estimate): string {
  if (ratio.low === ratio.high) return formatRatio(ratio.value);
  const interval = `${formatRatio(ratio.low).slice(0, -1)}–${formatRatio(ratio.high)}`;
  return `${formatRatio(ratio.value)} (${interval}${exceedsNoise(ratio) ? "" : ", within noise"})`;
}
