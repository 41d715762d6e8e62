/** Moving tensors to and from jax-js, which starts no kernel until a result is asked for. */
import { getWebGPUDevice, init, numpy as np } from "@jax-js/jax";
import type { GpuStatus } from "../../../engine/gpu/adapter";
import { ErrorScopes } from "../../../engine/gpu/errors";
import { gpuStatus } from "../../../engine/gpu/probe";
import { mapValues, type HostTensors, type Tensors } from "../model/model";
import type { StepVariant } from "../variants";

export type Device = StepVariant["device"];

export function upload(tensors: HostTensors, device: Device): Tensors {
  return mapValues(tensors, ({ shape, values }) =>
    np.array(values, {
      shape,
      device,
      dtype: values instanceof Int32Array ? np.int32 : np.float32,
    }),
  );
}

/**
 * On WebAssembly the read blocks. Asked asynchronously, jax-js would start threads of its own in
 * some browsers, and one worker would no longer mean one core.
 */
export async function download(array: np.Array): Promise<Float32Array> {
  return (array.device === "wasm" ? array.dataSync() : await array.data()) as Float32Array;
}

/** Waits until the arrays, which it borrows, have been computed, by reading one element of each. */
export async function finish(arrays: readonly np.Array[]): Promise<void> {
  await Promise.all(arrays.map((array) => download(array.ref.reshape([-1]).slice([0, 1]))));
}

export async function openGpu(): Promise<GpuStatus> {
  const status = await gpuStatus();
  if ("missing" in status) return status;
  // jax-js reads this, and Node 20 has none.
  if (!navigator.userAgent) Object.assign(navigator, { userAgent: "Node.js" });
  const devices: string[] = await init("webgpu").catch(() => []);
  return devices.includes("webgpu") ? status : { missing: "the adapter gave jax-js no device" };
}

/** jax-js does not notice a failed allocation, and reads back zeros. */
export function watchGpu(): ErrorScopes {
  return new ErrorScopes(getWebGPUDevice());
}
