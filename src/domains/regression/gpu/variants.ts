/** The same kernel, with the transform of X put in five different places. */
import type { Workshop } from "../../../engine/benchmark/contestants";
import { DOUBLE_FRAME } from "../catalogue";
import { asWritten, doubleInto, fromDoubledCoefficients, type Evaluator } from "../cpu";
import type { Data, Design } from "../model";
import { OnDevice } from "./on-device";

type Method = (data: Data, workshop: Workshop) => Promise<Evaluator>;

async function place(
  data: Data,
  workshop: Workshop,
  design: Design,
  matrixName: string,
): Promise<OnDevice> {
  return OnDevice.create(await workshop.gpu(), data, design, matrixName);
}

function uploadBoth(device: OnDevice): void {
  device.uploadMatrix();
  device.uploadResponse();
}

function doubleOnHost({ tiles }: OnDevice, { step }: Workshop): void {
  step(DOUBLE_FRAME, () => {
    for (const { data, matrix } of tiles) doubleInto(data.x, matrix);
  });
}

const hostFallback: Method = async (data, workshop) => {
  const device = await place(data, workshop, "doubled", "X");
  const gpu = await workshop.gpu();
  return {
    ...asWritten(data, "doubled", workshop),
    async begin() {
      uploadBoth(device);
      await gpu.wait();
    },
  };
};

const uploadEachStep: Method = async (data, workshop) => {
  const device = await place(data, workshop, "doubled", DOUBLE_FRAME);
  return {
    begin: () => device.uploadResponse(),
    evaluate({ beta }) {
      doubleOnHost(device, workshop);
      device.uploadMatrix();
      return device.sums(beta);
    },
  };
};

const resident: Method = async (data, workshop) => {
  const device = await place(data, workshop, "doubled", DOUBLE_FRAME);
  return {
    begin() {
      doubleOnHost(device, workshop);
      uploadBoth(device);
    },
    evaluate: ({ beta }) => device.sums(beta),
  };
};

const onCoefficients: Method = async (data, workshop) => {
  const device = await place(data, workshop, "doubled", "X");
  return {
    begin: () => uploadBoth(device),
    async evaluate({ beta }) {
      const doubled = workshop.step("2 * beta", () => beta.map((value) => 2 * value));
      return fromDoubledCoefficients(await device.sums(doubled));
    },
  };
};

const fused: Method = async (data, workshop) => {
  const device = await place(data, workshop, "saturating", "X");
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
