import { defaultDevice, jit, numpy as np, tree } from "@jax-js/jax";
import { product } from "../../../analysis/statistics";
import { floats, initialWeights, mapValues } from "../model/model";
import type { HostTensors, Model, Score, Shard, Tensors } from "../model/model";
import type { StepVariant } from "../variants";
import { adam, stepSize, type AdamState } from "./adam";
import { download, finish, upload, type Device } from "./device";
import { compilePasses, passesAsWritten, type Passes } from "./passes";
import { UNTIMED, type Timer } from "./phases";

type Style = Pick<StepVariant, "fused" | "padded">;

function shapesOf(batch: HostTensors): string {
  return JSON.stringify(Object.values(batch).map(({ shape }) => shape));
}

/** One copy of a model on one device, with its optimiser. */
export class Replica {
  private state?: AdamState;
  private gradients?: Tensors;
  private readonly compiled = new Set<string>();
  private readonly passes = new Map<string, Passes>();
  private readonly plain = { score: this.scoreAndRelease.bind(this), adam };
  private readonly fused = { score: jit(this.plain.score), adam: jit(adam) };

  constructor(
    readonly model: Model,
    private readonly device: Device,
    private readonly time: Timer = UNTIMED,
  ) {}

  private scoreAndRelease(weights: Tensors, batch: Tensors): [np.Array, np.Array] {
    const { loss, accuracy } = this.model.score(weights, batch);
    tree.dispose([weights, batch]);
    return [loss, accuracy];
  }

  private upload(tensors: HostTensors): Tensors {
    // Constants that a model makes go to the default device.
    defaultDevice(this.device);
    return upload(tensors, this.device);
  }

  /** Goes back to before the first step. */
  reset(weights = initialWeights(this.model)): void {
    this.dispose();
    const zeros = mapValues(weights, ({ shape }) => floats(...shape));
    this.state = {
      weights: this.upload(weights),
      means: this.upload(zeros),
      squares: this.upload(zeros),
    };
  }

  dispose(): void {
    tree.dispose([this.state ?? [], this.gradients ?? []]);
    this.state = this.gradients = undefined;
  }

  /** jax-js compiles on first use, so the first use of each shape is a trial, timed apart. */
  private async compileOnce(key: string, trial: () => Promise<unknown>): Promise<void> {
    if (this.compiled.has(key)) return;
    this.compiled.add(key);
    await this.time("compile", trial);
  }

  /** The outputs of a compiled function are computed together, so one stands for all. */
  private finish(arrays: np.Array[], { fused }: Style): Promise<void> {
    return finish(fused ? arrays.slice(0, 1) : arrays);
  }

  private passesFor(host: HostTensors, batch: Tensors, { fused }: Style): Passes {
    if (!fused) return passesAsWritten(this.plain.score);
    const shapes = shapesOf(host);
    const passes =
      this.passes.get(shapes) ?? compilePasses(this.plain.score, this.state!.weights, batch);
    this.passes.set(shapes, passes);
    return passes;
  }

  private async differentiate(host: HostTensors, style: Style, time: Timer): Promise<Score> {
    const batch = await time("input", () => this.upload(host));
    const { backward, ...score } = await time("forward", async () => {
      const pass = this.passesFor(host, batch, style)(tree.ref(this.state!.weights), batch);
      const [[loss], [accuracy]] = await Promise.all([pass.loss, pass.accuracy].map(download));
      return { ...pass, loss, accuracy };
    });
    await time("backward", () => {
      tree.dispose(this.gradients ?? []);
      this.gradients = backward();
      return this.finish(Object.values(this.gradients), style);
    });
    return score;
  }

  /** The forward and backward passes. The gradient stays here until `update`. */
  async computeGradient(step: number, shard: Shard, style: Style): Promise<Score> {
    const batch = await this.time("input", () => this.model.batch(step, shard, style.padded));
    await this.compileOnce(`step ${style.fused} ${shapesOf(batch)}`, () =>
      this.differentiate(batch, style, UNTIMED),
    );
    return this.differentiate(batch, style, this.time);
  }

  /** Copies the gradient out, one weight after another. */
  async readGradient(into: Float32Array): Promise<void> {
    let offset = 0;
    for (const name of Object.keys(this.model.weights)) {
      const values = await download(this.gradients![name].ref);
      into.set(values, offset);
      offset += values.length;
    }
  }

  replaceGradient(flat: Float32Array): void {
    let offset = 0;
    const tensors = mapValues(this.model.weights, ({ shape }) => ({
      shape,
      values: flat.subarray(offset, (offset += product(shape))) as Float32Array<ArrayBuffer>,
    }));
    tree.dispose(this.gradients ?? []);
    this.gradients = this.upload(tensors);
  }

  private async optimise(size: number, style: Style): Promise<AdamState> {
    const { step } = this.upload({ step: { shape: [1], values: Float32Array.of(size) } });
    const { adam: apply } = style.fused ? this.fused : this.plain;
    const next = apply(tree.ref(this.state!), tree.ref(this.gradients!), step);
    await this.finish(Object.values(next.weights), style);
    return next;
  }

  /** `rate` scales the model's learning rate. At 0 the work is the same, and no weight moves. */
  async update(step: number, style: Style, rate = 1): Promise<void> {
    const size = stepSize(rate * this.model.learningRate(step), step);
    await this.compileOnce(`update ${style.fused}`, async () =>
      tree.dispose(await this.optimise(size, style)),
    );
    await this.time("optimiser", async () => {
      const next = await this.optimise(size, style);
      this.dispose();
      this.state = next;
    });
  }

  /** The forward pass alone. */
  async evaluate(host: HostTensors): Promise<Score> {
    const forward = async (): Promise<Score> => {
      const outputs = this.fused.score(tree.ref(this.state!.weights), this.upload(host));
      const [[loss], [accuracy]] = await Promise.all(outputs.map(download));
      return { loss, accuracy };
    };
    await this.compileOnce(`evaluate ${shapesOf(host)}`, forward);
    return this.time("evaluation", forward);
  }
}
