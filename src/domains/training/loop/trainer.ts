import { sum } from "../../../analysis/statistics";
import type { GpuAccess } from "../../../engine/gpu/access";
import type { Pool } from "../../../engine/pool";
import { onEachWorker } from "../../../engine/schedule";
import { addScores, type Score } from "../model/model";
import { addGradients, gradientBuffer } from "../step/gradients";
import { eachPhase, PHASE_IDS, PHASES, type PhaseSeconds } from "../step/phases";
import type { Timed, Tasks } from "../tasks";
import type { StepVariant } from "../variants";

/** Drives the workers through the steps of one variant, and adds up where the time went. */
export class Trainer {
  /** Means over the workers. Exchange also holds the messages, and waiting for the slowest. */
  phases: PhaseSeconds = eachPhase(() => 0);
  private total?: Float32Array;

  constructor(
    private readonly pool: Pool<Tasks>,
    readonly variant: StepVariant,
    private readonly label = variant.label,
  ) {}

  /** Returns the values, and adds the workers' mean times to `phases`. */
  private async onEach<Value>(call: (worker: number) => Promise<Timed<Value>>): Promise<Value[]> {
    const results = await onEachWorker(this.variant.workers, call);
    for (const phase of PHASE_IDS) {
      this.phases[phase] += sum(results.map(({ phases }) => phases[phase])) / results.length;
    }
    return results.map(({ value }) => value);
  }

  async reset(): Promise<void> {
    const { pool, variant } = this;
    await onEachWorker(variant.workers, (worker) =>
      pool.call(worker, "Setting up", "reset", variant.device),
    );
  }

  /** `rate` scales the learning rate. Returns the batch's score before the weights moved. */
  async step(step: number, rate = 1): Promise<Score> {
    const { pool, variant, label } = this;
    if (variant.workers === 1) {
      return addScores(await this.onEach(() => pool.call(0, label, "step", variant, step, rate)));
    }
    const start = performance.now();
    const before = sum(Object.values(this.phases));
    const parts = await this.onEach((index) =>
      pool.call(index, label, "gradient", variant, step, { index, of: variant.workers }),
    );
    const gradients = parts.map(([, gradient]) => gradient);
    const total = (this.total ??= gradientBuffer(gradients[0].length));
    pool.locally(label, (tracer) =>
      tracer.span(PHASES.exchange, () => addGradients(gradients, total)),
    );
    await this.onEach((worker) => pool.call(worker, label, "apply", variant, step, rate, total));
    const inWorkers = sum(Object.values(this.phases)) - before;
    this.phases.exchange += Math.max(0, (performance.now() - start) / 1000 - inWorkers);
    return addScores(parts.map(([score]) => score));
  }

  async evaluate(): Promise<Score> {
    const { pool, variant, label } = this;
    return addScores(
      await this.onEach((index) =>
        pool.call(index, label, "evaluate", variant.device, { index, of: variant.workers }),
      ),
    );
  }
}

/** For work of any variant. On the GPU, a fault of the device comes before any error that it caused. */
export function watched<T>(
  pool: Pool<Tasks>,
  gpu: GpuAccess,
  variant: StepVariant,
  work: Promise<T>,
): Promise<T> {
  if (variant.device !== "webgpu") return work;
  return gpu.watch(
    variant,
    work.finally(() => pool.call(0, "Setting up", "requireSoundGpu")),
  );
}
