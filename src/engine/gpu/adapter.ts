import type { Machine } from "../../report/schema";
import { installDawn } from "./dawn";

export type GpuDescription = NonNullable<Machine["gpu"]>;

/** `missing` completes the sentence "The GPU variants were skipped: …". */
export type GpuStatus = { gpu: GpuDescription } | { missing: string };

const IS_NODE = Boolean(globalThis.process?.versions?.node);
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;

/** Firefox names no adapter, and while it resists fingerprinting it calls none a fallback. */
export const UNNAMED = "an unnamed adapter";

/** Browsers once had no `info`, and then had `isFallbackAdapter` beside it. */
function describeAdapter(adapter: {
  info?: GPUAdapterInfo;
  isFallbackAdapter?: boolean;
}): GpuDescription {
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info ?? {};
  const parts = [vendor, architecture, device].filter(Boolean).join(" ");
  const isFallback = isFallbackAdapter || adapter.isFallbackAdapter;
  return {
    name: (description || parts || (isFallback ? "a fallback adapter" : UNNAMED)).slice(0, 80),
    software: isFallback || SOFTWARE.test(`${parts} ${description}`),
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
  return { adapter, gpu: describeAdapter(adapter) };
}
