/** From every replicate's values to an answer whose size does not depend on their number. */
import { sum } from "../../analysis/statistics";
import { roundToDigits } from "../../report/format";
import type { Answer, Histogram, Spread, Summary } from "./answer";
import { cutoffOf, powerOf, shareAbove, tiedAtExtreme, type Sample } from "./inference/power";
import {
  ARMS,
  DESCRIPTORS,
  recordOf,
  STATISTICS,
  TAILS,
  type Arm,
  type Statistic,
  type Values,
} from "./quantities";

const BINS = 40;

/** Far more than any simulation supports, and short in a link. */
const rounded = (value: number): number => roundToDigits(value, 5) + 0;

/** Sorting also makes every sum independent of the order in which replicates arrived. */
function sampleOf(column: readonly (number | null)[]): Sample {
  const sorted = Float64Array.from(column.filter((value) => value !== null)).sort();
  return { sorted, replicates: column.length };
}

function mirrored({ sorted, replicates }: Sample): Sample {
  return { sorted: sorted.map((value) => -value).reverse(), replicates };
}

function deviationOf({ sorted }: Sample): number | null {
  if (sorted.length < 2) return null;
  const mean = sum(sorted) / sorted.length;
  return Math.sqrt(sum(sorted.map((value) => (value - mean) ** 2)) / (sorted.length - 1));
}

function spreadOf(sample: Sample): Spread {
  const defined = sample.sorted.length;
  const sd = deviationOf(sample);
  return {
    defined,
    mean: defined > 0 ? rounded(sum(sample.sorted) / defined) : null,
    sd: sd === null ? null : rounded(sd),
  };
}

/** Both arms share bins of a round width. */
function histogramOf(samples: Record<Arm, Sample>): Histogram | null {
  const ends = ARMS.flatMap((arm) => [samples[arm].sorted.at(0), samples[arm].sorted.at(-1)]);
  const defined = ends.filter((value) => value !== undefined);
  if (defined.length === 0) return null;
  const [low, high] = [Math.min(...defined), Math.max(...defined)];
  const width = roundToDigits(Math.max((high - low) / BINS, Math.abs(high) * 1e-4) || 0.05, 2);
  // Bins are centred on multiples of the width, since many values are exactly 0.
  const first = Math.round(low / width) + 0;
  const counts = recordOf(ARMS, (arm) => {
    const bins = Array.from({ length: Math.round(high / width) - first + 1 }, () => 0);
    for (const value of samples[arm].sorted) bins[Math.round(value / width) - first]++;
    return bins;
  });
  return { first, width, ...counts };
}

/** The as-written test: above twice the standard error of the null's mean, whatever the statistic. */
function twoStandardErrors(samples: Record<Arm, Sample>): Summary["twoStandardErrors"] {
  const sd = deviationOf(samples.null);
  if (sd === null || samples.alternative.replicates === 0) return null;
  const threshold = (2 * sd) / Math.sqrt(samples.null.sorted.length);
  return {
    claimed: rounded(shareAbove(samples.alternative, threshold)),
    falsePositives: rounded(shareAbove(samples.null, threshold)),
  };
}

function summaryOf(statistic: Statistic, values: Values, rate: number): Summary {
  const samples = recordOf(ARMS, (arm) => sampleOf(values[arm][statistic]));
  const lower = TAILS[statistic] === "lower";
  const [nulls, alternatives] = ARMS.map((arm) => (lower ? mirrored(samples[arm]) : samples[arm]));
  const quantile = cutoffOf(nulls, rate);
  const bound = statistic === "RNDmin" ? 0 : 1;
  const tied = quantile === null ? null : tiedAtExtreme(nulls, alternatives, quantile, bound);
  const cutoff = tied ? null : quantile;
  const power = tied ? null : powerOf(nulls, alternatives, rate);
  return {
    ...recordOf(ARMS, (arm) => spreadOf(samples[arm])),
    cutoff: cutoff === null ? null : rounded(lower ? -cutoff : cutoff),
    ...(tied && { tied: rounded(tied) }),
    falsePositives: cutoff === null ? null : rounded(shareAbove(nulls, cutoff)),
    power: power && recordOf(["value", "low", "high"], (part) => rounded(power[part])),
    // The as-written script has no RNDmin.
    twoStandardErrors: statistic === "RNDmin" ? null : twoStandardErrors(samples),
    histogram: histogramOf(samples),
  };
}

export function summarise(values: Values, falsePositiveRate: number): Answer {
  return {
    replicates: recordOf(ARMS, (arm) => values[arm].D.length),
    falsePositiveRate,
    statistics: recordOf(STATISTICS, (name) => summaryOf(name, values, falsePositiveRate)),
    descriptors: recordOf(DESCRIPTORS, (name) =>
      recordOf(ARMS, (arm) => spreadOf(sampleOf(values[arm][name]))),
    ),
  };
}
