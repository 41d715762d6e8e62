/** The same kernel, with the transform of X put in five different places. */
import type { VariantContext } from "../../../engine/benchmark/tasks";
import { DOUBLE_FRAME } from "../variants";
import { asWritten, doubleInto, fromDoubledCoefficients, type Evaluator } from "../cpu";
import type { Data, Design } from "../model";
import { OnDevice } from "./on-device";

type Method = (data: Data, context: VariantContext) => Promise<Evaluator>;

async function place(
  data: Data,
  context: VariantContext,
  design: Design,
  matrixName: string,
): Promise<OnDevice> {
  return OnDevice.create(await context.gpu(), data, design, matrixName);
}

function uploadBoth(device: OnDevice): void {
  device.uploadMatrix();
  device.uploadResponse();
}

function doubleOnHost({ tiles }: OnDevice, { step }: VariantContext): void {
  step(DOUBLE_FRAME, () => {
    for (const { data, matrix } of tiles) doubleInto(data.x, matrix);
  });
}

const hostFallback: Method = async (data, context) => {
  const device = await place(data, context, "doubled", "X");
  const gpu = await context.gpu();
  return {
    ...asWritten(data, "doubled", context),
    async begin() {
      uploadBoth(device);
      await gpu.wait();
    },
  };
};

const uploadEachStep: Method = async (data, context) => {
  const device = await place(data, context, "doubled", DOUBLE_FRAME);
  return {
    begin: () => device.uploadResponse(),
    evaluate({ beta }) {
      doubleOnHost(device, context);
      device.uploadMatrix();
      return device.sums(beta);
    },
  };
};

const resident: Method = async (data, context) => {
  const device = await place(data, context, "doubled", DOUBLE_FRAME);
  return {
    begin() {
      doubleOnHost(device, context);
      uploadBoth(device);
    },
    evaluate: ({ beta }) => device.sums(beta),
  };
};

const onCoefficients: Method = async (data, context) => {
  const device = await place(data, context, "doubled", "X");
  return {
    begin: () => uploadBoth(device),
    async evaluate({ beta }) {
      const doubled = context.step("2 * beta", () => beta.map((value) => 2 * value));
      return fromDoubledCoefficients(await device.sums(doubled));
    },
  };
};

const fused: Method = async (data, context) => {
  const device = await place(data, context, "saturating", "X");
  return {
    begin: () => uploadBoth(device),
    evaluate: ({ beta, gamma }) => device.sums([...beta, gamma]),
  };
};

export const GPU_METHODS = {
  "host-fallback": hostFallback,
  "gpu-upload": uploadEachStep,
  "gpu-resident": resident,
  "gpu-coefficients": onCoefficients,
  "gpu-fused": fused,
};
