import { sum } from "../../../analysis/statistics";
import type { Pool } from "../../../engine/pool";
import { addGradients, gradientBuffer } from "../step/gradients";
import { addScores, type Score } from "../model/model";
import { eachPhase, PHASE_IDS, PHASES, type PhaseSeconds } from "../step/phases";
import { range } from "../model/random";
import type { Timed, TrainingTasks } from "../tasks";
import type { Way } from "../variants";

export type TrainingPool = Pool<TrainingTasks<unknown>>;

/** Drives the workers through steps in one way, and adds up where the time went. */
export class Trainer {
  /** Means over the workers. Exchange also holds the messages, and waiting for the slowest. */
  phases: PhaseSeconds = eachPhase(() => 0);
  private total?: Float32Array;

  constructor(
    private readonly pool: TrainingPool,
    readonly way: Way,
    private readonly label = way.label,
  ) {}

  /** Returns the values, and adds the workers' mean times to `phases`. */
  private async onEach<Value>(call: (worker: number) => Promise<Timed<Value>>): Promise<Value[]> {
    const results = await Promise.all(range(this.way.workers).map(call));
    for (const phase of PHASE_IDS) {
      this.phases[phase] += sum(results.map(({ phases }) => phases[phase])) / results.length;
    }
    return results.map(({ value }) => value);
  }

  async reset(): Promise<void> {
    const { pool, way } = this;
    await Promise.all(
      range(way.workers).map((worker) => pool.call(worker, "Setting up", "reset", way.device)),
    );
  }

  /** `rate` scales the learning rate. Returns the batch's score before the weights moved. */
  async step(step: number, rate = 1): Promise<Score> {
    const { pool, way, label } = this;
    if (way.workers === 1) {
      return addScores(await this.onEach(() => pool.call(0, label, "step", way, step, rate)));
    }
    const start = performance.now();
    const before = sum(Object.values(this.phases));
    const parts = await this.onEach((index) =>
      pool.call(index, label, "gradient", way, step, { index, of: way.workers }),
    );
    const gradients = parts.map(([, gradient]) => gradient);
    const total = (this.total ??= gradientBuffer(gradients[0].length));
    pool.locally(label, (tracer) =>
      tracer.span(PHASES.exchange, () => addGradients(gradients, total)),
    );
    await this.onEach((worker) => pool.call(worker, label, "apply", way, step, rate, total));
    const inWorkers = sum(Object.values(this.phases)) - before;
    this.phases.exchange += Math.max(0, (performance.now() - start) / 1000 - inWorkers);
    return addScores(parts.map(([score]) => score));
  }

  async evaluate(): Promise<Score> {
    const { pool, way, label } = this;
    return addScores(
      await this.onEach((index) =>
        pool.call(index, label, "evaluate", way.device, { index, of: way.workers }),
      ),
    );
  }
}
