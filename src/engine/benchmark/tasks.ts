import { timesHold, type GpuCounts, type Step } from "../../analysis/placement";
import { roundToDigits } from "../../report/format";
import { probeCeiling } from "../ceilings/probe";
import type { GpuDescription, GpuStatus } from "../gpu/adapter";
import { Counters } from "../gpu/counters";
import { Gpu } from "../gpu/gpu";
import { gpuStatus } from "../gpu/probe";
import type { Tracer } from "../tracer";

/** A variant with its input, its memory and its shaders ready, so that only the work is timed. */
export interface Runnable<Result> {
  run(): unknown;
  /** What is timed, where that differs from calling `run` so many times. */
  repeat?(times: number): unknown;
  /** Of the last `run`. */
  result(): Result;
}

export interface Steps {
  /** Names a step on the host, for the flame graph and the placement view. */
  step<T>(name: string, work: () => T): T;
}

/** What a variant may use. */
export interface VariantContext extends Steps {
  gpu(): Promise<Gpu>;
}

/** One untimed run of a variant on one worker. */
export interface Trial<Result> {
  result: Result;
  steps: Step[];
  /** Only of a variant that asked for the GPU. */
  counts?: GpuCounts;
  /** Why `counts` has no `deviceSeconds`. */
  clockFlaw?: string;
}

/** The workers' side of a `Benchmark`. A subclass says how to prepare a variant from a `Spec`. */
export abstract class BenchmarkTasks<Spec, Result> {
  readonly probeCeiling = probeCeiling;
  private readonly counters = new Counters();
  private prepared: { runnable: Runnable<Result>; gpu?: Gpu; compileSeconds: number }[] = [];
  private gpu?: Gpu;
  private tried?: GpuDescription;

  constructor(protected readonly tracer: Tracer) {}

  protected abstract prepareVariant(
    spec: Spec,
    context: VariantContext,
  ): Promise<Runnable<Result>> | Runnable<Result>;

  async gpuStatus(): Promise<GpuStatus> {
    const status = await gpuStatus();
    if ("gpu" in status) this.tried = status.gpu;
    return status;
  }

  /** Returns the key by which the other tasks know the variant. */
  async prepare(spec: Spec): Promise<number> {
    const { tracer, counters } = this;
    const compiledBefore = this.gpu?.compileSeconds ?? 0;
    let gpu: Gpu | undefined;
    const runnable = await this.prepareVariant(spec, {
      step(name, work) {
        counters.note("host", name);
        return tracer.span(name, work);
      },
      gpu: async () => (gpu = this.gpu ??= await Gpu.open(tracer, counters, this.tried)),
    });
    const compileSeconds = gpu ? gpu.compileSeconds - compiledBefore : 0;
    return this.prepared.push({ runnable, gpu, compileSeconds }) - 1;
  }

  /** Runs it once, and counts what it does. */
  async trial(key: number): Promise<Trial<Result>> {
    const { runnable, gpu, compileSeconds } = this.prepared[key];
    const run = (): unknown => (gpu ? gpu.bounded(() => runnable.run()) : runnable.run());
    // Drivers put work off until a buffer's first use, which would spoil the busy share.
    if (gpu && timesHold(gpu.description)) await run();
    this.counters.clear();
    const start = performance.now();
    await run();
    const counts = gpu && {
      ...this.counters.counts(),
      wallSeconds: roundToDigits((performance.now() - start) / 1000, 3),
      compileSeconds: roundToDigits(compileSeconds, 3),
    };
    const { clockFlaw } = this.counters;
    return { result: runnable.result(), steps: this.counters.steps(), counts, clockFlaw };
  }

  async repeat(key: number, times: number): Promise<void> {
    const { runnable } = this.prepared[key];
    if (runnable.repeat) await runnable.repeat(times);
    else for (let done = 0; done < times; done++) await runnable.run();
    this.counters.clear();
  }

  /** Forgets every prepared variant, and frees its memory. */
  release(): void {
    this.prepared = [];
    this.gpu?.release();
  }
}
