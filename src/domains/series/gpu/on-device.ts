import type { Gpu } from "../../../engine/gpu/gpu";
import { stridesOf, type Problem, type Shape } from "../paths";
import { GROUP_SIZE } from "./shaders";

/** `index` is what the kernel makes of it: an element's place, or a time step. */
export type Launch = (threads: number, index?: number) => void;

const INDEX = 6;

/** Paths that fit in one buffer, as float32, with their buffers. */
export class OnDevice {
  readonly shape: Shape;
  readonly weighted: boolean;
  /** Steps in each of the scan's chunks. */
  readonly chunk: number;
  readonly chunks: number;
  readonly averages: Float32Array;
  readonly scratch: GPUBuffer;
  private readonly inputs: [GPUBuffer, Float32Array][];
  private readonly ema: GPUBuffer;
  private readonly bindings: GPUBuffer[];
  private readonly args: Uint32Array;

  constructor(
    readonly gpu: Gpu,
    { values, weights, alpha, ...shape }: Problem,
  ) {
    const bytes = 4 * values.length;
    this.shape = shape;
    this.weighted = weights !== undefined;
    this.chunk = Math.max(64, Math.ceil(shape.steps / 2 ** 16));
    this.chunks = Math.ceil(shape.steps / this.chunk);
    this.averages = new Float32Array(values.length);
    this.inputs = [[gpu.buffer("values", bytes), new Float32Array(values)]];
    if (weights) this.inputs.push([gpu.buffer("weights", bytes), new Float32Array(weights)]);
    this.ema = gpu.buffer("averages", bytes);
    this.scratch = gpu.buffer("one value", 8 * shape.paths * this.chunks);
    const [[x], [weightsOrAny] = [x]] = this.inputs;
    this.bindings = [x, this.ema, this.scratch, weightsOrAny];

    const { path, time } = stridesOf(shape);
    this.args = Uint32Array.of(shape.paths, shape.steps, path, time, 0, this.chunk, 0);
    new Float32Array(this.args.buffer)[4] = alpha;
  }

  async compile(name: string, code: string): Promise<Launch> {
    const { gpu, args } = this;
    const bound = gpu.bind(await gpu.compile(name, code, GROUP_SIZE), this.bindings);
    return (threads, index = 0) => {
      args[INDEX] = index;
      gpu.launch(bound, threads, args);
    };
  }

  upload(): void {
    for (const [buffer, data] of this.inputs) this.gpu.upload(buffer, data);
  }

  download(): Promise<void> {
    return this.gpu.download(this.ema, this.averages);
  }
}
