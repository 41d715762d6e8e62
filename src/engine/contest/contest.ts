import type { Report, Variant } from "../../report/schema";
import type { GpuDescription } from "../gpu/adapter";
import { announceGpu, labelOn } from "../gpu/announce";
import type { Run } from "../run";
import { workerCounts, type Candidate } from "../sampling";
import { onEachWorker } from "../schedule";
import type { Contestants, Trial } from "./contestants";

const SET_UP = "Set up";
export const CHECK_LABEL = "Checking the answers";
/** A size sweep has many points, and only its trend is read. */
const SIZE_ROUNDS = 3;

export type Names = Pick<Variant, "id" | "label" | "description" | "job" | "backend">;

/** A variant that has been checked, and is ready to be timed. */
export type Entrant = Omit<Variant, "seconds"> & { candidate: Candidate };

/** Attempts at the shares of one piece of work, the first on the first worker and so on. */
export interface Team<Result> {
  keys: number[];
  trial(): Promise<Trial<Result>[]>;
  candidate: Candidate;
}

type Sizes = NonNullable<Report["sizes"]>;

/** The coordinator's side of checking and timing variants, on the CPU and the GPU. */
export class Contest<Spec, Result> {
  /** Known after `findGpu`. */
  gpu: GpuDescription | null = null;
  private workersUsed = 0;

  constructor(
    private readonly run: Run<Contestants<Spec, Result>>,
    private readonly rounds: number,
  ) {}

  async findGpu(): Promise<void> {
    this.gpu = announceGpu(this.run, await this.run.pool.call(0, SET_UP, "gpuStatus"));
  }

  /** A variant's label is also the name of its root in the flame graph. */
  labelOf({ label, backend }: Pick<Names, "label" | "backend">): string {
    return backend === "webgpu" ? labelOn(this.gpu, label) : label;
  }

  async prepare(label: string, specs: readonly Spec[]): Promise<Team<Result>> {
    const { pool } = this.run;
    const onEach = <T>(work: (worker: number) => Promise<T>): Promise<T[]> =>
      onEachWorker(specs.length, work);
    this.workersUsed = Math.max(this.workersUsed, specs.length);
    const keys = await onEach((worker) => pool.call(worker, SET_UP, "prepare", specs[worker]));
    return {
      keys,
      trial: () => onEach((worker) => pool.call(worker, CHECK_LABEL, "trial", keys[worker])),
      candidate: (repeats) =>
        onEach((worker) => pool.call(worker, label, "repeat", keys[worker], repeats)),
    };
  }

  /** Times the entrants, publishes them, and frees what they held. */
  async time(entrants: readonly Entrant[]): Promise<void> {
    const candidates = entrants.map(({ candidate }) => candidate);
    const measured = await this.run.sample("Timing the variants", candidates, this.rounds);
    const variants = entrants.map(({ candidate: _, ...variant }, index) => ({
      ...variant,
      seconds: measured[index].seconds,
    }));
    this.run.publish({ variants });
    await this.release();
  }

  /** Times one variant at every worker count. */
  async sweepWorkers(variant: string, on: (workers: number) => Promise<Candidate>): Promise<void> {
    const { pool, machine } = this.run;
    const candidates: Candidate[] = [];
    for (const workers of workerCounts(pool.size, machine.cores))
      candidates[workers] = await on(workers);
    const series = { variant, on: (workers: number) => candidates[workers] };
    this.run.publish({ scaling: await this.run.sweep([series], this.rounds) });
    await this.release();
  }

  /** `at` gives the variants to time at a size, by id. `known` are points that were timed before. */
  async sweepSizes(
    { unit, points: known }: Sizes,
    sizes: readonly number[],
    at: (size: number) => Promise<Map<string, Candidate>>,
  ): Promise<void> {
    const points: Sizes["points"] = [];
    for (const [index, size] of sizes.entries()) {
      const stage = `Timing size ${index + 1} of ${sizes.length}`;
      const candidates = await at(size);
      const measured = await this.run.sample(stage, [...candidates.values()], SIZE_ROUNDS);
      points.push(
        ...[...candidates.keys()].map((variant, row) => ({
          variant,
          size,
          seconds: measured[row].seconds,
        })),
      );
      await this.release();
    }
    const isNew = ({ variant, size }: Sizes["points"][number]): boolean =>
      !points.some((point) => point.variant === variant && point.size === size);
    if (points.length > 0)
      this.run.publish({ sizes: { unit, points: [...points, ...known.filter(isNew)] } });
  }

  /** Frees every attempt. */
  async release(): Promise<void> {
    await onEachWorker(this.workersUsed, (worker) => this.run.pool.call(worker, SET_UP, "release"));
  }
}

/** Sizes below `whole` for a sweep, each an eighth of the next, smallest first. */
export function smallerSizes(whole: number, least: number): number[] {
  return [512, 64, 8].map((part) => Math.ceil(whole / part)).filter((size) => size >= least);
}

/** The variants' own timings, as points of a size sweep. */
export function sizePoints(variants: readonly Variant[]): Sizes["points"] {
  return variants.flatMap(({ id, slice, seconds }) =>
    slice ? [{ variant: id, size: slice.size, seconds }] : [],
  );
}
