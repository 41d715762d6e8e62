import { gpuStatus } from "../../src/engine/gpu/probe";

const status = await gpuStatus();
if ("missing" in status) {
  throw new Error(
    `The shader tests need a WebGPU adapter, but ${status.missing}. On Linux they use the one in Chromium: run node scripts/ensure-browser.mjs, or set CHROME_PATH.`,
  );
}
