import type { Runnable, VariantContext } from "../../../engine/benchmark/tasks";
import type { Gpu } from "../../../engine/gpu/gpu";
import { loadKernels } from "../kernels/load";
import type { Slice } from "../scan/slice";
import { COUNTS_PER_SITE } from "../statistics/quartet-sites";
import { TERMS } from "../statistics/sums";
import { COUNT_ALLELES, GROUP_SIZE, NEAREST_PAIR, PACK_HAPLOTYPES } from "./gpu-shaders";

/** A slice is a few megabytes, so it fits in one buffer of any adapter. */
function placeMatrix(
  gpu: Gpu,
  { matrix, sites, bounds }: Slice,
): { buffer: GPUBuffer; args: Uint32Array; upload(): void } {
  const cells = new Int8Array(4 * Math.ceil(matrix.length / 4));
  cells.set(matrix);
  const buffer = gpu.buffer("alleles", cells.length);
  return {
    buffer,
    args: Uint32Array.of(...bounds, sites),
    upload: () => gpu.upload(buffer, cells),
  };
}

/** Its result is the sums, in the order of `TERMS`. */
export async function countOnGpu(
  slice: Slice,
  context: VariantContext,
): Promise<Runnable<number[]>> {
  const gpu = await context.gpu();
  const { sites } = slice;
  const matrix = placeMatrix(gpu, slice);
  const countBytes = 2 * COUNTS_PER_SITE * sites;
  const counts = gpu.buffer("allele counts", countBytes);
  const countKernel = await gpu.compile("count alleles", COUNT_ALLELES, GROUP_SIZE);
  const count = gpu.bind(countKernel, [matrix.buffer, counts]);
  const kernels = loadKernels();
  const [hostCounts, sums] = [countBytes, 8 * TERMS.length].map((bytes) => kernels.allocate(bytes));
  const terms = kernels.view(Float64Array, sums, TERMS.length);
  return {
    async run() {
      matrix.upload();
      gpu.launch(count, sites, matrix.args);
      await gpu.download(counts, kernels.bytes(hostCounts, countBytes));
      terms.fill(0);
      context.step("sums", () => kernels.exports.addSums(hostCounts, sites, false, sums));
    },
    result: () => [...terms],
  };
}

/** Its result is the fewest differences between a haplotype of P2 and one of P3. */
export async function nearestPairOnGpu(
  slice: Slice,
  context: VariantContext,
): Promise<Runnable<number[]>> {
  const gpu = await context.gpu();
  const [, p2, p3, outgroup] = slice.bounds;
  const words = Math.ceil(slice.sites / 32) * (outgroup - p2);
  const matrix = placeMatrix(gpu, slice);
  const packed = gpu.buffer("packed haplotypes", 4 * words);
  const fewest = gpu.buffer("fewest differences", 4);
  const packKernel = await gpu.compile("pack haplotypes", PACK_HAPLOTYPES, GROUP_SIZE);
  const pack = gpu.bind(packKernel, [matrix.buffer, packed, fewest]);
  const compareKernel = await gpu.compile("compare pairs", NEAREST_PAIR, GROUP_SIZE);
  const compare = gpu.bind(compareKernel, [packed, fewest]);
  const found = new Uint32Array(1);
  return {
    run() {
      matrix.upload();
      gpu.launch(pack, words, matrix.args);
      gpu.launch(compare, (p3 - p2) * (outgroup - p3), matrix.args);
      return gpu.download(fewest, found);
    },
    result: () => [...found],
  };
}
