import type { Gpu } from "../../../engine/gpu/gpu";
import type { Bound } from "../../../engine/gpu/kernel";
import { cutRows, type Data, type Design, type Sums } from "../model";
import { GROUP_SIZE, groupsFor, sumsShader } from "./shader";

/** Rows that fit in one buffer. `matrix` and `response` are what the next upload sends. */
interface Tile {
  data: Data;
  matrix: Float32Array;
  response: Float32Array;
  partials: Float32Array;
  buffers: Record<"x" | "y" | "sums", GPUBuffer>;
  bound: Bound;
}

/** The data's place on the device, and the kernel that sums over it. */
export class OnDevice {
  private constructor(
    private readonly gpu: Gpu,
    private readonly parameters: GPUBuffer,
    readonly tiles: readonly Tile[],
  ) {}

  /** `matrixName` is what the placement view calls the matrix that is uploaded. */
  static async create(
    gpu: Gpu,
    whole: Data,
    design: Design,
    matrixName: string,
  ): Promise<OnDevice> {
    const { predictors } = whole;
    const name = design === "doubled" ? "normal_id_glm_lpdf" : "transform and normal_id_glm_lpdf";
    const kernel = await gpu.compile(name, sumsShader(predictors, design), GROUP_SIZE);
    const parameters = gpu.buffer("parameters", 4 * (predictors + 1));
    const tiles = gpu.tiles(whole.rows, 4 * predictors).map(({ from, count }): Tile => {
      const data = cutRows(whole, from, count);
      const partials = new Float32Array(groupsFor(count) * (predictors + 2));
      const x = gpu.buffer(matrixName, 4 * data.x.length);
      const y = gpu.buffer("y", 4 * count);
      const sums = gpu.buffer("partial sums", partials.byteLength);
      return {
        data,
        matrix: new Float32Array(data.x),
        response: new Float32Array(data.y),
        partials,
        buffers: { x, y, sums },
        bound: gpu.bind(kernel, [x, y, parameters, sums]),
      };
    });
    return new OnDevice(gpu, parameters, tiles);
  }

  uploadMatrix(): void {
    for (const { buffers, matrix } of this.tiles) this.gpu.upload(buffers.x, matrix);
  }

  uploadResponse(): void {
    for (const { buffers, response } of this.tiles) this.gpu.upload(buffers.y, response);
  }

  /** `parameters` are beta, and gamma if the design has it. */
  async sums(parameters: readonly number[]): Promise<Sums> {
    const { gpu, tiles } = this;
    gpu.upload(this.parameters, new Float32Array(parameters));
    for (const { bound, data } of tiles) gpu.launch(bound, [groupsFor(data.rows), 1]);
    const sums = new Float64Array(tiles[0].data.predictors + 2);
    for (const { buffers, partials } of tiles) {
      await gpu.download(buffers.sums, partials);
      for (let at = 0; at < partials.length; at++) sums[at % sums.length] += partials[at];
    }
    return [...sums];
  }
}
