import { markOf } from "../../analysis/placement";
import { formatCount, roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import { measureCeilings } from "../ceilings/measure";
import { GpuAccess } from "../gpu/access";
import type { Run, Series } from "../run";
import { workerCounts, type Measurement, type Routine } from "../sampling";
import { onEachWorker } from "../schedule";
import type { Conditions, Plan, Prepared, Verdict, Workload } from "./plan";
import type { BenchmarkTasks } from "./tasks";

const SET_UP = "Set up";
const CHECK_LABEL = "Checking the answers";
/** A size sweep has many points, and only its trend is read. */
const SIZE_ROUNDS = 3;
/** A GPU variant that takes longer, or waits for a slow browser, gets few rounds and no size sweep. */
const SLOW_SECONDS = 2;
const SLOW_ROUNDS = 3;
/** Work on fewer numbers takes about as long as a message to a worker, and stays in the cache. */
const LEAST_VALUES = 100_000;

/** A variant that is ready to be timed, with what its plan's check found. */
type Checked<Found extends Verdict> = Found & {
  variant: Omit<Variant, "seconds" | "agrees" | "counters">;
  routine: Routine;
};

function timedAs(
  { variant, agrees, counters = {}, runsPerSample = 1 }: Checked<Verdict>,
  { seconds, taken, pass }: Measurement,
): { variant: Variant; pass: Measurement["pass"] } {
  const ofOneRun = seconds.map((each) => roundToDigits(each / runsPerSample, 4));
  return {
    variant: { ...variant, seconds: ofOneRun, ...(taken && { taken }), agrees, counters },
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
  private readonly gpu: GpuAccess;
  private hasClockCaveat = false;
  private workersUsed = 0;

  constructor(
    private readonly run: Run<BenchmarkTasks<Spec, Result>>,
    private readonly plan: Plan<Id, Spec, Result, Found>,
    private readonly rounds: number,
  ) {
    this.gpu = new GpuAccess(run);
    this.ids = Object.keys(plan.variants) as Id[];
    this.workers = Math.min(run.pool.size, run.machine.cores, plan.mostWorkers ?? Infinity);
  }

  /** Checks the variants, and then times them. */
  async measure(ids: readonly Id[] = this.ids): Promise<Checked<Found>[]> {
    const checked = await this.check(ids);
    await this.time(checked);
    return this.remaining(checked);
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
      if (!specs || !this.canRun(id)) continue;
      const trials = await this.gpu.attempt(async () =>
        (await this.prepare(id, { specs })).trial(),
      );
      await this.release();
      if (!trials) continue;
      const found = trials.map(({ result }) => result);
      results.set(id, found);
      advance(results.size / steps);
    }

    const checked: Checked<Found>[] = [];
    for (const id of ids) {
      if (!this.canRun(id)) continue;
      const found = await this.gpu.attempt(() => this.checkOne(id, results.get(id)));
      if (found) checked.push(found);
      advance((results.size + checked.length) / steps);
    }
    return this.remaining(checked);
  }

  /** Those of the variants that a fault of the GPU has not cost. */
  remaining(checked: readonly Checked<Found>[]): Checked<Found>[] {
    return checked.filter(({ variant }) => this.canRun(variant.id as Id));
  }

  /** Times the variants, and frees what they held. */
  async time(
    checked: readonly Checked<Found>[],
    stage = "Timing the variants",
  ): Promise<Variant[]> {
    const isSlow = ({ variant, counters }: Checked<Found>): boolean =>
      this.isSlow(variant.id as Id, counters);
    const groups = [
      { members: checked.filter((each) => !isSlow(each)), rounds: this.rounds, name: stage },
      { members: checked.filter(isSlow), rounds: SLOW_ROUNDS, name: `${stage} on the GPU` },
    ];
    const variants: Variant[] = [];
    for (const { members, rounds, name } of groups) {
      const timed = await this.gpu.persist(() => {
        const left = this.remaining(members);
        this.run.withdraw(members.flatMap((each) => (left.includes(each) ? [] : each.variant.id)));
        return this.sample(left, name, rounds);
      });
      variants.push(...timed);
    }
    await this.release();
    return variants;
  }

  private async sample(
    checked: readonly Checked<Found>[],
    stage: string,
    rounds: number,
  ): Promise<Variant[]> {
    if (checked.length === 0) return [];
    const routines = checked.map(
      ({ routine, runsPerSample = 1 }): Routine =>
        (repeats) =>
          routine(repeats * runsPerSample),
    );
    const measured = await this.run.sample(stage, routines, rounds, (soFar) =>
      this.run.showVariants(soFar.map((each, index) => timedAs(checked[index], each))),
    );
    return measured.map((each, index) => timedAs(checked[index], each).variant);
  }

  /** Times the variants again at each of the plan's smaller sizes. Call it after `time`. */
  async sweepSizes(ids: readonly Id[] = this.ids): Promise<void> {
    const { sizes = [] } = this.plan;
    const timed = ids.flatMap((id) => {
      const { slice, seconds, counters } =
        this.run.results.variants.find((each) => each.id === id) ?? {};
      const isSwept = slice && seconds && !this.isSlow(id, counters);
      return isSwept ? [{ id, slice, seconds }] : [];
    });
    const points = timed.map(({ id, slice, seconds }) => ({
      variant: id,
      size: slice.size,
      seconds,
    }));
    for (const [index, asked] of sizes.entries()) {
      const found = await this.gpu.persist(async () => {
        const untimed: { variant: Id; size: number; routine: Routine }[] = [];
        for (const { id } of timed.filter((each) => this.canRun(each.id))) {
          const workload = this.plan.workload(id, { ...this.conditionsOf(id), size: asked });
          const size = workload.slice?.size ?? asked;
          // A slow variant is given less than was asked, which may be what it was given before.
          if (points.some((point) => point.variant === id && areAlike(point.size, size))) continue;
          untimed.push({ variant: id, size, routine: (await this.prepare(id, workload)).routine });
        }
        const stage = `Timing size ${index + 1} of ${sizes.length}`;
        const routines = untimed.map(({ routine }) => routine);
        const measured = await this.run.sample(stage, routines, SIZE_ROUNDS);
        return untimed.map(({ variant, size }, row) => ({
          variant,
          size,
          seconds: measured[row].seconds,
        }));
      });
      points.push(...found);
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
    if (ids.some((id) => this.needsGpu(id)))
      await this.gpu.find(() => this.run.pool.call(0, SET_UP, "gpuStatus"));
    const canShare = workers > 1 && !plan.obstacleTo?.(workers);
    return ids.filter((id) => this.canRun(id) && (canShare || !plan.variants[id].parallelOf));
  }

  private needsGpu(id: Id): boolean {
    const { needsGpu, backend } = this.plan.variants[id];
    return needsGpu ?? backend === "webgpu";
  }

  private isSlow(id: Id, { wallSeconds = 0 }: Variant["counters"] = {}): boolean {
    return this.conditionsOf(id).slowWaits || wallSeconds > SLOW_SECONDS;
  }

  private canRun(id: Id): boolean {
    return !this.needsGpu(id) || this.gpu.allows(id);
  }

  private conditionsOf(id: Id): Conditions {
    const { backend, parallelOf } = this.plan.variants[id];
    const { gpu } = this.run.machine;
    return {
      workers: parallelOf ? this.workers : 1,
      software: backend === "webgpu" && gpu?.software === true,
      slowWaits: backend === "webgpu" && Boolean(gpu?.waitSeconds),
    };
  }

  private async prepare(id: Id, workload: Workload<Spec>): Promise<Prepared<Id, Spec, Result>> {
    const { pool } = this.run;
    const { specs, calls = 1 } = workload;
    const mark = this.plan.variants[id].backend === "webgpu" ? markOf(this.run.machine.gpu) : "";
    const label = this.plan.variants[id].label + mark;
    const onEach = <T>(work: (worker: number) => Promise<T>): Promise<T[]> => {
      const all = onEachWorker(specs.length, work);
      return this.needsGpu(id) ? this.gpu.watch({ id, label }, all) : all;
    };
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
    const [{ clockFlaw }] = trials;
    if (clockFlaw && !this.hasClockCaveat) {
      this.hasClockCaveat = true;
      this.run.caveat(
        `The GPU's timestamps ${clockFlaw}. Where they fail, the host's clock stands in: the GPU's lane shows work as queued or running, and no busy share is given.`,
      );
    }
    const found = await plan.check(prepared, trials, async (other, size) => {
      const smaller = plan.workload(other, { ...this.conditionsOf(other), size });
      return (await this.prepare(other, smaller)).trial();
    });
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
