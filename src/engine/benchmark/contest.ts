import type { Variant } from "../../report/schema";
import type { GpuDescription } from "../gpu/adapter";
import { announceGpu, labelOn } from "../gpu/announce";
import type { Run } from "../run";
import { workerCounts, type Routine } from "../sampling";
import { onEachWorker } from "../schedule";
import type { Contestants, Trial } from "./contestants";
import { sweepSizes, type SizeSweep } from "./sizes";

const SET_UP = "Set up";
const CHECK_LABEL = "Checking the answers";

export type Names = Pick<Variant, "id" | "label" | "description" | "job" | "backend">;

/** A variant that has been checked, and is ready to be timed. */
export type Entrant = Omit<Variant, "seconds"> & { routine: Routine };

/** Attempts at the shares of one piece of work, the first on the first worker and so on. */
export interface Team<Result> {
  keys: number[];
  trial(): Promise<Trial<Result>[]>;
  routine: Routine;
}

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
      routine: (repeats) =>
        onEach((worker) => pool.call(worker, label, "repeat", keys[worker], repeats)),
    };
  }

  /** Times the entrants, publishes them, and frees what they held. */
  async time(entrants: readonly Entrant[]): Promise<void> {
    const routines = entrants.map(({ routine }) => routine);
    const measured = await this.run.sample("Timing the variants", routines, this.rounds);
    const variants = entrants.map(({ routine: _, ...variant }, index) => ({
      ...variant,
      seconds: measured[index].seconds,
    }));
    this.run.emit({ type: "variants", variants });
    await this.release();
  }

  /** Times one variant at every worker count. */
  async sweepWorkers(variant: string, on: (workers: number) => Promise<Routine>): Promise<void> {
    const { pool, machine } = this.run;
    const routines: Routine[] = [];
    for (const workers of workerCounts(pool.size, machine.cores))
      routines[workers] = await on(workers);
    const series = { variant, on: (workers: number) => routines[workers] };
    this.run.emit({ type: "scaling", scaling: await this.run.sweep([series], this.rounds) });
    await this.release();
  }

  sweepSizes<Id extends string>(sweep: SizeSweep<Id>): Promise<void> {
    return sweepSizes(this.run, { ...sweep, release: () => this.release() });
  }

  /** Frees every attempt. */
  async release(): Promise<void> {
    await onEachWorker(this.workersUsed, (worker) => this.run.pool.call(worker, SET_UP, "release"));
  }
}
