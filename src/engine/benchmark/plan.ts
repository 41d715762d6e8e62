/** What a study declares in order to have its variants checked and timed. */
import { boundedError, passes, type Check } from "../../analysis/placement";
import type { Variant } from "../../report/schema";
import type { Routine } from "../sampling";
import type { Trial } from "./tasks";

export interface VariantInfo<Id extends string = string> extends Pick<
  Variant,
  "label" | "description" | "backend"
> {
  /** It is that variant on several workers, so it is left out where there is only one. */
  parallelOf?: Id;
  /** Left out where there is no GPU, as a `webgpu` variant is. */
  needsGpu?: boolean;
}

export interface Conditions {
  workers: number;
  /** The variant runs on a software GPU, which is given less to do. */
  software: boolean;
  /** The browser is slow to answer a wait for the GPU, so a run should make few. */
  slowWaits: boolean;
  /** One of the plan's `sizes`. Absent for the whole input. */
  size?: number;
}

/** What one run of a variant works on. */
export interface Workload<Spec> {
  /** One for each worker that takes part, which prepares the variant from it. */
  specs: Spec[];
  slice?: Variant["slice"];
  /** A run is this many calls to the workers, who wait for each other after each. By default 1. */
  calls?: number;
}

/** A variant that its workers have prepared. */
export interface Prepared<Id extends string, Spec, Result> {
  id: Id;
  specs: Spec[];
  /** Also the name of its root in the flame graph. */
  label: string;
  /** The number by which each worker's tasks know it. */
  keys: number[];
  /** Runs it once, untimed. */
  trial(): Promise<Trial<Result>[]>;
  routine: Routine;
}

export interface Verdict {
  agrees: Variant["agrees"];
  /** What was counted on the GPU is added to these. */
  counters?: Variant["counters"];
  /** For samples longer than usual: how many runs each holds. Times are still those of one run. */
  runsPerSample?: number;
}

/** The verdict on an answer that was compared with a reference. */
export interface Compared extends Verdict {
  check: Check;
  /** The last values that the variant computed, where its study shows them. */
  finals?: (number | null)[];
}

export interface Plan<Id extends string, Spec, Result, Found extends Verdict> {
  /** The first of each job is its baseline. */
  variants: Record<Id, VariantInfo<Id>>;
  job(id: Id): string;
  workload(id: Id, conditions: Conditions): Workload<Spec>;
  /** For answers that must be checked on more data than the variants are timed on. */
  checkedOn?(id: Id, conditions: Conditions): Spec[];
  /**
   * `trials` has one for each worker. Their results are those of `checkedOn`, if there is one.
   * `trialAt` runs any variant once, at one of `sizes`.
   */
  check(
    variant: Prepared<Id, Spec, Result>,
    trials: Trial<Result>[],
    trialAt: (id: Id, size: number) => Promise<Trial<Result>[]>,
  ): Found | Promise<Found>;
  /** The most workers that the input can be shared among. */
  mostWorkers?: number;
  /** Why the input cannot be shared among this many workers, or null if it can. */
  obstacleTo?(workers: number): string | null;
  /** Smaller inputs for the size sweep, in whatever measure `workload` takes. */
  sizes?: readonly number[];
}

/** Sizes for a sweep: below `whole`, smallest first. */
export function smallerSizes(whole: number, least: number): number[] {
  const sizes = [512, 64, 8].map((divisor) => Math.ceil(whole / divisor));
  return [...new Set(sizes)].filter((size) => size >= least && size < whole);
}

/** The verdict on a variant whose answer is off by the relative `error`. */
export function verdictOnError(
  { id, label }: { id: string; label: string },
  [{ counts, steps }]: readonly Trial<unknown>[],
  { error, precision, tolerance }: Pick<Check, "error" | "precision" | "tolerance">,
): Compared {
  const check = {
    variant: id,
    label,
    precision,
    ...(tolerance !== undefined && { tolerance }),
    error: boundedError(error),
    ...(counts && { steps }),
  };
  return { agrees: passes(check), check };
}
