import type { Machine } from "../../report/schema";
import { installDawn } from "./dawn";

export type GpuDescription = NonNullable<Machine["gpu"]>;

/** `missing` completes the sentence "The GPU variants were skipped: …". */
export type GpuStatus = { gpu: GpuDescription } | { missing: string };

const IS_NODE = Boolean(globalThis.process?.versions?.node);
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;

function describeAdapter(info: GPUAdapterInfo): GpuDescription {
  const parts = [info.vendor, info.architecture, info.device].filter(Boolean).join(" ");
  return {
    name: (info.description || parts || "an unnamed adapter").slice(0, 80),
    software: info.isFallbackAdapter || SOFTWARE.test(`${parts} ${info.description}`),
  };
}

async function whyNoWebGpu(): Promise<string | null> {
  if (globalThis.navigator?.gpu) return null;
  if (IS_NODE) return installDawn();
  return isSecureContext
    ? "this browser has no WebGPU"
    : "WebGPU needs a page served over HTTPS or from localhost";
}

/**
 * In Node this also sets up `navigator.gpu`, for libraries that look there. That keeps the thread
 * alive, so call it in a worker.
 */
export async function findAdapter(): Promise<
  { adapter: GPUAdapter; gpu: GpuDescription } | { missing: string }
> {
  const missing = await whyNoWebGpu();
  if (missing) return { missing };
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) {
    const hint = IS_NODE ? "" : " (Chrome has one in software, given --enable-unsafe-webgpu)";
    return { missing: `WebGPU found no adapter that it can use${hint}` };
  }
  return { adapter, gpu: describeAdapter(adapter.info) };
}

/** The same as plain data, which can leave a worker. */
export async function gpuStatus(): Promise<GpuStatus> {
  const found = await findAdapter();
  return "missing" in found ? found : { gpu: found.gpu };
}
