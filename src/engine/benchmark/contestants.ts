import type { GpuCounts, Step } from "../../analysis/placement";
import { roundToDigits } from "../../report/format";
import { gpuStatus, type GpuStatus } from "../gpu/adapter";
import { Gpu } from "../gpu/gpu";
import { Ledger } from "../gpu/ledger";
import type { Tracer } from "../tracer";

/** A variant with its input, its memory and its shaders ready: only `run` is timed. */
export interface Attempt<Result> {
  run(): unknown;
  /** Of the last run. */
  result(): Result;
}

/** What a variant may use. */
export interface Workshop {
  /** Names a step on the host, for the flame graph and the placement view. */
  step<T>(name: string, work: () => T): T;
  gpu(): Promise<Gpu>;
}

export interface Trial<Result> {
  result: Result;
  steps: Step[];
  /** Only of a variant that asked for the GPU. */
  counts?: GpuCounts;
}

interface Prepared<Result> {
  attempt: Attempt<Result>;
  gpu?: Gpu;
  compileSeconds: number;
}

/** The worker's side of a `Contest`. A study's tasks say how to make an attempt from a `Spec`. */
export abstract class Contestants<Spec, Result> {
  private readonly ledger = new Ledger();
  private prepared: Prepared<Result>[] = [];
  private gpu?: Gpu;

  constructor(protected readonly tracer: Tracer) {}

  protected abstract attempt(
    spec: Spec,
    workshop: Workshop,
  ): Promise<Attempt<Result>> | Attempt<Result>;

  gpuStatus(): Promise<GpuStatus> {
    return gpuStatus();
  }

  /** Returns the number by which the other tasks know the attempt. */
  async prepare(spec: Spec): Promise<number> {
    const { tracer, ledger } = this;
    const compiledBefore = this.gpu?.compileSeconds ?? 0;
    let gpu: Gpu | undefined;
    const attempt = await this.attempt(spec, {
      step(name, work) {
        ledger.note("host", name);
        return tracer.span(name, work);
      },
      gpu: async () => (gpu = this.gpu ??= await Gpu.open(tracer, ledger)),
    });
    const compileSeconds = gpu ? gpu.compileSeconds - compiledBefore : 0;
    return this.prepared.push({ attempt, gpu, compileSeconds }) - 1;
  }

  /** Runs it once, and counts what it does. */
  async trial(key: number): Promise<Trial<Result>> {
    const { attempt, gpu, compileSeconds } = this.prepared[key];
    // Drivers put work off until a buffer's first use, which would spoil the busy share.
    if (gpu && !gpu.description.software) await attempt.run();
    this.ledger.clear();
    const start = performance.now();
    await attempt.run();
    const counts = gpu && {
      ...this.ledger.counts(),
      wallSeconds: roundToDigits((performance.now() - start) / 1000, 3),
      compileSeconds: roundToDigits(compileSeconds, 3),
    };
    return { result: attempt.result(), steps: this.ledger.steps(), counts };
  }

  async repeat(key: number, repeats: number): Promise<void> {
    const { attempt } = this.prepared[key];
    for (let done = 0; done < repeats; done++) await attempt.run();
    this.ledger.clear();
  }

  /** Forgets every attempt, and frees its memory. */
  release(): void {
    this.prepared = [];
    this.gpu?.release();
  }
}
