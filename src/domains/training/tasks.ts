import type { GpuStatus } from "../../engine/gpu/adapter";
import type { ErrorScopes } from "../../engine/gpu/errors";
import type { Tracer } from "../../engine/tracer";
import { measureMatrixRate, measureMatrixShare, type MatrixShare } from "./matrix-share";
import { buildModel, type Plan } from "./model/build";
import { addScores, countWeights, WHOLE } from "./model/model";
import type { HostTensors, Model, Score, Shard } from "./model/model";
import { openGpu, watchGpu, type Device } from "./step/device";
import { gradientBuffer } from "./step/gradients";
import { eachPhase, PHASES, type PhaseSeconds, type Timer } from "./step/phases";
import { Replica } from "./step/replica";
import { TUNED, type StepVariant } from "./variants";

export interface Timed<Value = void> {
  value: Value;
  phases: PhaseSeconds;
}

type Gradient = [Score, Float32Array];

/** What a worker can be asked to do, whatever the model. */
export class Tasks {
  private model!: Model;
  private heldOut?: HostTensors[];
  private sentGradient?: Float32Array;
  private readonly replicas = new Map<Device, Replica>();
  private gpuErrors?: ErrorScopes;
  private phases = eachPhase(() => 0);

  constructor(private readonly tracer: Tracer) {}

  private readonly time: Timer = async (phase, work) => {
    const start = performance.now();
    const value = await this.tracer.spanAsync(PHASES[phase], work);
    this.phases[phase] += (performance.now() - start) / 1000;
    return value;
  };

  private async timed<Value>(work: () => Promise<Value>): Promise<Timed<Value>> {
    this.phases = eachPhase(() => 0);
    return { value: await work(), phases: this.phases };
  }

  private replicaOn(device: Device): Replica {
    const replica = this.replicas.get(device) ?? new Replica(this.model, device, this.time);
    this.replicas.set(device, replica);
    return replica;
  }

  /** Returns the number of weights. */
  load(plan: Plan): number {
    this.model = buildModel(plan);
    return countWeights(this.model.weights);
  }

  async openGpu(): Promise<GpuStatus> {
    const status = await openGpu();
    if ("gpu" in status) this.gpuErrors = watchGpu();
    return status;
  }

  /** Fails if anything has gone wrong on the GPU since this was last called. */
  async requireSoundGpu(): Promise<void> {
    await this.gpuErrors?.guard(Promise.resolve());
  }

  reset(device: Device): void {
    this.replicaOn(device).reset();
  }

  /** A whole step on one worker. */
  step(variant: StepVariant, step: number, rate: number): Promise<Timed<Score>> {
    return this.timed(async () => {
      const score = await this.replicaOn(variant.device).computeGradient(step, WHOLE, variant);
      await this.replicaOn(variant.device).update(step, variant, rate);
      return score;
    });
  }

  /** The first half of a shared step. The gradient is good until this is next called. */
  gradient(variant: StepVariant, step: number, shard: Shard): Promise<Timed<Gradient>> {
    return this.timed(async () => {
      const replica = this.replicaOn(variant.device);
      const score = await replica.computeGradient(step, shard, variant);
      const sentGradient = (this.sentGradient ??= gradientBuffer(countWeights(this.model.weights)));
      await this.time("exchange", () => replica.readGradient(sentGradient));
      return [score, sentGradient];
    });
  }

  /** The second half: every worker applies the same sum, so their weights stay the same. */
  apply(variant: StepVariant, step: number, rate: number, sum: Float32Array): Promise<Timed> {
    return this.timed(async () => {
      const replica = this.replicaOn(variant.device);
      await this.time("exchange", () => replica.replaceGradient(sum));
      await replica.update(step, variant, rate);
    });
  }

  evaluate(device: Device, { index, of }: Shard): Promise<Timed<Score>> {
    return this.timed(async () => {
      const batches = (this.heldOut ??= await this.time("input", () => this.model.heldOut()));
      const scores: Score[] = [];
      for (let at = index; at < batches.length; at += of) {
        scores.push(await this.replicaOn(device).evaluate(batches[at]));
      }
      return addScores(scores);
    });
  }

  matrixRate = measureMatrixRate;

  matrixShare(steps: number): Promise<MatrixShare> {
    return measureMatrixShare(async () => {
      for (let step = 0; step < steps; step++) await this.step(TUNED, step, 0);
    });
  }
}
