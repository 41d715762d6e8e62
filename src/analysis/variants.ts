import { formatRatio } from "../report/format";
import type { Variant } from "../report/schema";
import { exceedsNoise, medianEstimate, speedUp, type Estimate } from "./statistics";

interface ComparedVariant {
  variant: Variant;
  seconds: Estimate;
  /** It ran on a smaller slice than others of its job, so `seconds` is extrapolated to theirs. */
  scaled: boolean;
  /** Against the first variant of the job. Null for that one, and for a wrong answer. */
  speedUp: Estimate | null;
  /** A prediction for the whole input, when the variant ran on a part of it. */
  extrapolated: number | null;
}

export interface Comparison {
  job: string;
  /** False where each row does a job of its own, so that none is a baseline. */
  hasBaseline: boolean;
  rows: ComparedVariant[];
}

/** The samples of `variant`, scaled to the slice that `other` ran on. */
function onSliceOf(other: Variant, { seconds, slice }: Variant): number[] {
  if (!slice?.size || !other.slice?.size || slice.unit !== other.slice.unit) return seconds;
  const factor = other.slice.size / slice.size;
  return factor === 1 ? seconds : seconds.map((each) => each * factor);
}

function compare(variant: Variant, baseline = variant, widest = variant): ComparedVariant {
  const samples = onSliceOf(widest, variant);
  const scaled = samples !== variant.seconds;
  const seconds = medianEstimate(samples);
  const { slice } = scaled ? widest : variant;
  const comparable = variant !== baseline && variant.agrees !== false;
  return {
    variant,
    seconds,
    scaled,
    speedUp: comparable ? gainOver(baseline, variant) : null,
    extrapolated:
      slice?.of && slice.of > slice.size ? (seconds.value * slice.of) / slice.size : null,
  };
}

/** The user's own programs are left out: no answer of theirs was checked, and compare/ judges them. */
export function compareVariants(all: readonly Variant[]): Comparison[] {
  const variants = all.filter(({ backend }) => backend !== "external");
  const jobs = [...new Set(variants.map(({ job }) => job))];
  if (jobs.length > 1 && jobs.length === variants.length) {
    const rows = variants.map((variant) => compare({ ...variant, label: variant.job }));
    return [{ job: "Each workload", hasBaseline: false, rows }];
  }
  return jobs.map((job) => {
    const members = variants.filter((variant) => variant.job === job);
    const [widest] = members.toSorted((a, b) => (b.slice?.size ?? 0) - (a.slice?.size ?? 0));
    const rows = members.map((variant) => compare(variant, members[0], widest));
    return { job, hasBaseline: true, rows };
  });
}

/** Null unless both were measured. */
export function gainOver(baseline?: Variant, variant?: Variant): Estimate | null {
  return baseline && variant ? speedUp(baseline.seconds, onSliceOf(baseline, variant)) : null;
}

/** Single runs have no interval, and none is shown. */
export function formatSpeedUp(ratio: Estimate): string {
  if (ratio.low === ratio.high) return formatRatio(ratio.value);
  const interval = `${formatRatio(ratio.low).slice(0, -1)}–${formatRatio(ratio.high)}`;
  return `${formatRatio(ratio.value)} (${interval}${exceedsNoise(ratio) ? "" : ", within noise"})`;
}
