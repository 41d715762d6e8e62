import { formatCount, roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import { measureCeilings } from "../ceilings/measure";
import type { Run, Series } from "../run";
import { workerCounts, type Measurement, type Routine } from "../sampling";
import { onEachWorker } from "../schedule";
import type { Conditions, Plan, Prepared, Verdict, Workload } from "./plan";
import type { BenchmarkTasks } from "./tasks";

const SET_UP = "Set up";
const CHECK_LABEL = "Checking the answers";
/** A size sweep has many points, and only its trend is read. */
const SIZE_ROUNDS = 3;
/** Work on fewer numbers takes about as long as a message to a worker, and stays in the cache. */
const LEAST_VALUES = 100_000;

/** A variant that is ready to be timed, with what its plan's check found. */
type Checked<Found extends Verdict> = Found & {
  variant: Omit<Variant, "seconds" | "agrees" | "counters">;
  routine: Routine;
};

function timedAs(
  { variant, agrees, counters = {}, runsPerSample = 1 }: Checked<Verdict>,
  { seconds, pass }: Measurement,
): { variant: Variant; pass: Measurement["pass"] } {
  const ofOneRun = seconds.map((each) => roundToDigits(each / runsPerSample, 4));
  return {
    variant: { ...variant, seconds: ofOneRun, agrees, counters },
    pass: { ...pass, repeats: pass.repeats * runsPerSample },
  };
}

const areAlike = (a: number, b: number): boolean => Math.max(a, b) < 1.5 * Math.min(a, b);

/**
 * Checks a plan's variants, times them interleaved, and sweeps sizes and workers. What it measures
 * goes out as the run's events. The workers' side is `BenchmarkTasks`.
 */
export class Benchmark<Id extends string, Spec, Result, Found extends Verdict> {
  readonly ids: Id[];
  /** For a parallel variant. */
  private readonly workers: number;
  private hasGpu?: boolean;
  private workersUsed = 0;

  constructor(
    private readonly run: Run<BenchmarkTasks<Spec, Result>>,
    private readonly plan: Plan<Id, Spec, Result, Found>,
    private readonly rounds: number,
  ) {
    this.ids = Object.keys(plan.variants) as Id[];
    this.workers = Math.min(run.pool.size, run.machine.cores, plan.mostWorkers ?? Infinity);
  }

  /** Checks the variants, and then times them. */
  async measure(ids: readonly Id[] = this.ids): Promise<Checked<Found>[]> {
    const checked = await this.check(ids);
    await this.time(checked);
    return checked;
  }

  /** Prepares those of the variants that can run here, and checks each one's answer. */
  async check(wanted: readonly Id[] = this.ids): Promise<Checked<Found>[]> {
    const { plan } = this;
    const advance = this.run.stage("Checking the variants");
    const ids = await this.available(wanted);
    const steps = ids.length * (plan.checkedOn ? 2 : 1);

    // These go first, and one at a time, since each may fill much of the memory.
    const results = new Map<Id, Result[]>();
    for (const id of ids) {
      const specs = plan.checkedOn?.(id, this.conditionsOf(id));
      if (!specs) continue;
      const trials = await (await this.prepare(id, { specs })).trial();
      await this.release();
      const found = trials.map(({ result }) => result);
      results.set(id, found);
      advance(results.size / steps);
    }

    const checked: Checked<Found>[] = [];
    for (const id of ids) {
      checked.push(await this.checkOne(id, results.get(id)));
      advance((results.size + checked.length) / steps);
    }
    return checked;
  }

  /** Times the variants, and frees what they held. */
  async time(
    checked: readonly Checked<Found>[],
    stage = "Timing the variants",
  ): Promise<Variant[]> {
    const routines = checked.map(
      ({ routine, runsPerSample = 1 }): Routine =>
        (repeats) =>
          routine(repeats * runsPerSample),
    );
    const measured = await this.run.sample(stage, routines, this.rounds, (soFar) =>
      this.run.showVariants(soFar.map((each, index) => timedAs(checked[index], each))),
    );
    await this.release();
    return measured.map((each, index) => timedAs(checked[index], each).variant);
  }

  /** Times the variants again at each of the plan's smaller sizes. Call it after `time`. */
  async sweepSizes(ids: readonly Id[] = this.ids): Promise<void> {
    const { sizes = [] } = this.plan;
    const timed = ids.flatMap((id) => {
      const { slice, seconds } = this.run.results.variants.find((each) => each.id === id) ?? {};
      return slice && seconds ? [{ id, slice, seconds }] : [];
    });
    const points = timed.map(({ id, slice, seconds }) => ({
      variant: id,
      size: slice.size,
      seconds,
    }));
    for (const [index, asked] of sizes.entries()) {
      const untimed: { variant: Id; size: number; routine: Routine }[] = [];
      for (const { id } of timed) {
        const workload = this.plan.workload(id, { ...this.conditionsOf(id), size: asked });
        const size = workload.slice?.size ?? asked;
        // A slow variant is given less than was asked, which may be what it was given before.
        if (points.some((point) => point.variant === id && areAlike(point.size, size))) continue;
        untimed.push({ variant: id, size, routine: (await this.prepare(id, workload)).routine });
      }
      const stage = `Timing size ${index + 1} of ${sizes.length}`;
      const routines = untimed.map(({ routine }) => routine);
      const measured = await this.run.sample(stage, routines, SIZE_ROUNDS);
      for (const [row, { variant, size }] of untimed.entries())
        points.push({ variant, size, seconds: measured[row].seconds });
      await this.release();
    }
    if (points.length > timed.length)
      this.run.emit({ type: "sizes", sizes: { unit: timed[0].slice.unit, points } });
  }

  /** Times the variants at every worker count, interleaved with any `others`. */
  async sweepWorkers(ids: readonly Id[], others: readonly Series[] = []): Promise<void> {
    const { run, plan } = this;
    const obstacle = plan.obstacleTo?.(run.pool.size);
    if (obstacle) return run.caveat(`Core scaling was not measured: ${obstacle}.`);
    const series: Series[] = [];
    for (const variant of ids) {
      const parallel = this.ids.find((id) => plan.variants[id].parallelOf === variant) ?? variant;
      const routines: Routine[] = [];
      for (const workers of workerCounts(run.pool.size, run.machine.cores)) {
        const id = workers === 1 ? variant : parallel;
        const workload = plan.workload(id, { ...this.conditionsOf(id), workers });
        routines[workers] = (await this.prepare(id, workload)).routine;
      }
      series.push({ variant, on: (workers) => routines[workers] });
    }
    await run.sweep([...series, ...others], this.rounds);
    await this.release();
  }

  /** Measures what limits a variant that streams through `values` numbers: cores, and the memory. */
  async measureLimits(id: Id, values: number): Promise<void> {
    if (values < LEAST_VALUES) {
      return this.run.caveat(
        `Core scaling and the roofline were not measured: they need ${formatCount(LEAST_VALUES)} numbers or more.`,
      );
    }
    await this.sweepWorkers([id]);
    await measureCeilings(this.run);
  }

  private async available(ids: readonly Id[]): Promise<Id[]> {
    const { workers, plan } = this;
    const needsGpu = (id: Id): boolean =>
      plan.variants[id].needsGpu ?? plan.variants[id].backend === "webgpu";
    if (ids.some(needsGpu)) this.hasGpu ??= await this.findGpu();
    const canShare = workers > 1 && !plan.obstacleTo?.(workers);
    return ids.filter(
      (id) => (this.hasGpu || !needsGpu(id)) && (canShare || !plan.variants[id].parallelOf),
    );
  }

  /** Puts the adapter in the Report, or says there why the GPU's variants are missing. */
  private async findGpu(): Promise<boolean> {
    const { run } = this;
    const status = await run.pool.call(0, SET_UP, "gpuStatus");
    if ("missing" in status) {
      run.caveat(`The GPU variants were skipped: ${status.missing}.`);
      return false;
    }
    if (status.gpu.software) {
      run.caveat(
        `The GPU is software that runs on the CPU (${status.gpu.name}). Its answers and counts hold, but its times say nothing of a real GPU, and no finding rests on them.`,
      );
    }
    run.emit({ type: "machine", machine: status });
    return true;
  }

  private conditionsOf(id: Id): Conditions {
    const { backend, parallelOf } = this.plan.variants[id];
    const software = backend === "webgpu" && this.run.machine.gpu?.software === true;
    return { workers: parallelOf ? this.workers : 1, software };
  }

  private async prepare(id: Id, workload: Workload<Spec>): Promise<Prepared<Id, Spec, Result>> {
    const { pool } = this.run;
    const { specs, calls = 1 } = workload;
    const mark = this.conditionsOf(id).software ? " (software)" : "";
    const label = this.plan.variants[id].label + mark;
    const onEach = <T>(work: (worker: number) => Promise<T>): Promise<T[]> =>
      onEachWorker(specs.length, work);
    this.workersUsed = Math.max(this.workersUsed, specs.length);
    const keys = await onEach((worker) => pool.call(worker, SET_UP, "prepare", specs[worker]));
    const repeat: Routine = (repeats) =>
      onEach((worker) => pool.call(worker, label, "repeat", keys[worker], repeats));
    const inStep: Routine = async (repeats) => {
      for (let done = 0; done < repeats * calls; done++) await repeat(1);
    };
    return {
      id,
      specs,
      label,
      keys,
      trial: () => onEach((worker) => pool.call(worker, CHECK_LABEL, "trial", keys[worker])),
      routine: calls > 1 ? inStep : repeat,
    };
  }

  private async checkOne(id: Id, results?: Result[]): Promise<Checked<Found>> {
    const { plan } = this;
    const workload = plan.workload(id, this.conditionsOf(id));
    const prepared = await this.prepare(id, workload);
    const trials = (await prepared.trial()).map((trial, worker) =>
      results ? { ...trial, result: results[worker] } : trial,
    );
    const found = await plan.check(prepared, trials);
    const { label, keys, routine } = prepared;
    const { description, backend } = plan.variants[id];
    const names = { id, label, description, job: plan.job(id), backend };
    return {
      ...found,
      counters: { ...found.counters, ...trials[0].counts },
      variant: { ...names, workers: keys.length, slice: workload.slice },
      routine,
    };
  }

  private async release(): Promise<void> {
    await onEachWorker(this.workersUsed, (worker) => this.run.pool.call(worker, SET_UP, "release"));
  }
}
