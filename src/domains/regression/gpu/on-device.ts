import type { Gpu } from "../../../engine/gpu/gpu";
import { cutRows, type Data, type Design, type Sums } from "../model";
import { GROUP_SIZE, groupsFor, KERNEL_NAMES, sumsShader } from "./shader";

/** The data's place on the device, and the kernel that sums over it. */
export interface OnDevice {
  /** Rows that fit in one buffer. `matrix` is what the next upload sends. */
  tiles: { data: Data; matrix: Float32Array }[];
  upload(...names: ("matrix" | "response")[]): void;
  /** `parameters` are beta, and gamma if the design has it. */
  sums(parameters: readonly number[]): Promise<Sums>;
}

/** `matrixName` is what the placement view calls the matrix that is uploaded. */
export async function putOnDevice(
  gpu: Gpu,
  whole: Data,
  design: Design,
  matrixName: string,
): Promise<OnDevice> {
  const { predictors } = whole;
  const kernel = await gpu.compile(
    KERNEL_NAMES[design],
    sumsShader(predictors, design),
    GROUP_SIZE,
  );
  const parameters = gpu.buffer("parameters", 4 * (predictors + 1));
  const tiles = gpu.tiles(whole.rows, 4 * predictors).map(({ from, count }) => {
    const data = cutRows(whole, from, count);
    const [matrix, response] = [new Float32Array(data.x), new Float32Array(data.y)];
    const partials = new Float32Array(groupsFor(count) * (predictors + 2));
    const buffers = {
      matrix: gpu.buffer(matrixName, matrix.byteLength),
      response: gpu.buffer("y", response.byteLength),
      partials: gpu.buffer("partial sums", partials.byteLength),
    };
    const bound = gpu.bind(kernel, [
      buffers.matrix,
      buffers.response,
      parameters,
      buffers.partials,
    ]);
    return { data, matrix, response, partials, buffers, bound };
  });
  return {
    tiles,
    upload(...names) {
      for (const each of names)
        for (const tile of tiles) gpu.upload(tile.buffers[each], tile[each]);
    },
    async sums(values) {
      gpu.upload(parameters, new Float32Array(values));
      for (const { bound, data } of tiles) gpu.launch(bound, [groupsFor(data.rows), 1]);
      const sums = new Float64Array(predictors + 2);
      for (const { buffers, partials } of tiles) {
        await gpu.download(buffers.partials, partials);
        for (let at = 0; at < partials.length; at++) sums[at % sums.length] += partials[at];
      }
      return [...sums];
    },
  };
}
