/** The same kernel, with the transform of X put in five different places. */
import type { VariantContext } from "../../../engine/benchmark/tasks";
import { asWritten, doubleInto, fromDoubledCoefficients, type Evaluator } from "../cpu";
import type { Data } from "../model";
import { DOUBLE_FRAME, VARIANTS, type VariantId } from "../variants";
import { putOnDevice } from "./on-device";

export type Placement = Extract<VariantId, "host-fallback" | `gpu-${string}`>;

export async function onGpu(
  id: Placement,
  whole: Data,
  context: VariantContext,
): Promise<Evaluator> {
  const gpu = await context.gpu();
  const matrixName = id === "gpu-upload" || id === "gpu-resident" ? DOUBLE_FRAME : "X";
  const { tiles, upload, sums } = await putOnDevice(gpu, whole, VARIANTS[id].design, matrixName);
  const uploadBoth = (): void => upload("matrix", "response");
  const doubleOnHost = (): void =>
    context.step(DOUBLE_FRAME, () => {
      for (const { data, matrix } of tiles) doubleInto(data.x, matrix);
    });

  const placements: Record<Placement, Evaluator> = {
    "host-fallback": {
      ...asWritten(whole, "doubled", context),
      begin() {
        uploadBoth();
        return gpu.wait();
      },
    },
    "gpu-upload": {
      begin: () => upload("response"),
      evaluate({ beta }) {
        doubleOnHost();
        upload("matrix");
        return sums(beta);
      },
    },
    "gpu-resident": {
      begin() {
        doubleOnHost();
        uploadBoth();
      },
      evaluate: ({ beta }) => sums(beta),
    },
    "gpu-coefficients": {
      begin: uploadBoth,
      async evaluate({ beta }) {
        const doubled = context.step("2 * beta", () => beta.map((value) => 2 * value));
        return fromDoubledCoefficients(await sums(doubled));
      },
    },
    "gpu-fused": { begin: uploadBoth, evaluate: ({ beta, gamma }) => sums([...beta, gamma]) },
  };
  return placements[id];
}
