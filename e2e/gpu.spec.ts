import type { Page } from "@playwright/test";
import { PANDAS_LAST, pricesCsv, regressionCsv, SCIPY } from "../test/support/gpu-cases";
import { axe, expect, savedReport, settle, test } from "./support/app";

async function dropText(page: Page, text: string) {
  const file = { name: "table.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
  await settle(page);
  return savedReport(page);
}

const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function runSample(page: Page, question: string) {
  await page.getByRole("button", { name: question }).click();
  await settle(page);
  return savedReport(page);
}

function expectClose(found: number[], expected: number[], tolerance: number, name: string) {
  expect(found.length, name).toBe(expected.length);
  const scale = Math.max(...expected.map(Math.abs));
  for (const [index, value] of expected.entries()) {
    expect(Math.abs(found[index] - value) / scale, name).toBeLessThan(tolerance);
  }
}

/** By variant: dispatches, submits, waits, bytes up and bytes down. */
function countsIn({ variants }) {
  const counted = variants.filter(({ counters }) => "dispatches" in counters);
  return Object.fromEntries(
    counted.map(({ id, counters: c }) => [
      id,
      [c.dispatches, c.submits, c.waits, c.bytesUp, c.bytesDown],
    ]),
  );
}

function gpuFindings({ findings }) {
  const rules = ["launch-overhead", "transfer-bound", "host-fallback", "sync-stall"];
  return findings
    .filter(({ rule, severity }) => rules.includes(rule) && severity !== "info")
    .map(({ rule, variant }) => `${rule} on ${variant}`);
}

const limitBuffers = (bytes: number) =>
  `Object.defineProperty(GPUSupportedLimits.prototype, "maxStorageBufferBindingSize", { get: () => ${bytes} });`;

test("every way to launch the moving average gives pandas' answer, with exact counts", async ({
  page,
}) => {
  const report = await dropText(page, pricesCsv(20));
  for (const { id, backend } of report.variants.filter(({ workers }) => workers === 1)) {
    expectClose(
      report.answer.byVariant[id],
      PANDAS_LAST[20],
      backend === "webgpu" ? 1e-6 : 1e-13,
      id,
    );
  }
  // Values and weights go up, 60 float32 of each, and 60 averages come back.
  expect(countsIn(report)).toEqual({
    "gpu-as-written": [3 + 3 * 19 * 4, 3 * 19, 1, 480, 240],
    "gpu-read-back": [20, 20, 21, 480, 240 + 20 * 4],
    "gpu-per-step": [20, 20, 1, 480, 240],
    "gpu-per-path": [1, 1, 1, 480, 240],
    "gpu-scan": [3, 1, 1, 480, 240],
  });
});

test("long series are cut into tiles that fit the adapter's buffers", async ({
  page,
  alterWorkers,
}) => {
  alterWorkers(limitBuffers(45_000));
  const report = await dropText(page, pricesCsv(5000));
  for (const id of ["gpu-per-path", "gpu-scan"]) {
    expectClose(report.answer.byVariant[id], PANDAS_LAST[5000], 1e-6, id);
  }
  expect(countsIn(report)["gpu-scan"]).toEqual([6, 2, 2, 120_000, 60_000]);
  expect(report.variants.every(({ agrees }) => agrees)).toBe(true);
});

test("every placement of the regression gives SciPy's answer, in tiles, with exact counts", async ({
  page,
  alterWorkers,
}) => {
  alterWorkers(limitBuffers(20_000));
  const report = await dropText(page, regressionCsv(3000));
  expect(report.input).toMatchObject({ rows: 2970, predictors: 3, rowsWithGaps: 30 });
  for (const { id, job } of report.variants) {
    const expected = job.includes("X * 2") ? SCIPY.doubled : SCIPY.saturating;
    expectClose(report.answer.byVariant[id], expected, 1e-6, id);
  }
  // Five evaluations of two tiles, each of which returns five sums from each of two workgroups.
  const [x, y, down] = [4 * 2970 * 3, 4 * 2970, 5 * 2 * 2 * 5 * 4];
  expect(countsIn(report)).toEqual({
    "host-fallback": [0, 0, 1, x + y, 0],
    "gpu-upload": [10, 5, 10, 5 * x + y + 5 * 12, down],
    "gpu-resident": [10, 5, 10, x + y + 5 * 12, down],
    "gpu-coefficients": [10, 5, 10, x + y + 5 * 12, down],
    "gpu-fused": [10, 5, 10, x + y + 5 * 16, down],
  });
});

test("the sample of price paths blames the launches, and shows the device", async ({ page }) => {
  const report = await runSample(page, "The GPU is slower than the CPU");
  expect(report.variants.every(({ agrees }) => agrees)).toBe(true);
  expect(gpuFindings(report)).toContain("launch-overhead on gpu-as-written");
  expect(gpuFindings(report).join()).not.toMatch(/gpu-per-path|gpu-scan/);
  const lane = report.lanes.find(({ name }) => name.startsWith("GPU"));
  expect(lane.calls.reduce((a, b) => a + b)).toBeGreaterThan(500);
  await tab(page, "GPU calls");
  await page.locator("#gpu").getByRole("button", { name: "GPU as written" }).click();
  await expect(page.locator("#flame select").first()).toHaveValue(/^GPU as written/);
  await tab(page, "Size sweep");
  await expect(page.locator("#sizes .main-svg").first()).toBeVisible();
  if (!report.machine.gpu.software) return;
  const onGpu = report.variants.filter(({ backend }) => backend === "webgpu");
  expect(
    [lane.name, ...onGpu.map(({ label }) => label)].filter((name) => !name.endsWith("(software)")),
  ).toEqual([]);
  await expect(page.locator("#sizes")).toContainText("No break-even point is given");
});

test("the sample regression shows the idle GPU, and stays accurate on a million rows", async ({
  page,
}) => {
  const report = await runSample(page, "The GPU silently drops out");
  expect(gpuFindings(report)).toEqual([
    "host-fallback on host-fallback",
    "transfer-bound on gpu-upload",
  ]);
  expect(report.input.rows).toBe(1e6);
  expect(report.answer.checks.filter(({ error }) => error > 1e-6)).toEqual([]);
  await tab(page, "Host and device");
  const idle = page.locator("#placement").getByRole("group", { name: "GPU idle" });
  await expect(idle).toContainText("no kernel ran");
  await expect(idle).toContainText("8.00 MB");
  await page.getByRole("button", { name: "The work stays on the host" }).click();
  await expect(idle).toHaveAttribute("data-lit", "true");
  await tab(page, "Roofline");
  await expect(page.locator("#roofline")).toContainText("Tuned");
  expect((await axe(page).include("#placement, #roofline").analyze()).violations).toEqual([]);
  await tab(page, "GPU calls");
  await tab(page, "Size sweep");
  expect((await axe(page).include("#gpu, #sizes").analyze()).violations).toEqual([]);
});

test("without WebGPU the CPU variants run, and the page says what was skipped", async ({
  page,
  alterWorkers,
}) => {
  alterWorkers("delete WorkerNavigator.prototype.gpu;");
  const report = await dropText(page, regressionCsv(3000));
  expect(report.variants.slice(0, 2).map(({ id }) => id)).toEqual(["as-written", "tuned"]);
  expect(countsIn(report)).toEqual({});
  await expect(
    page.getByText("The GPU variants were skipped: this browser has no WebGPU."),
  ).toBeVisible();
  await tab(page, "Host and device");
  await expect(page.locator("#placement")).toContainText("a prediction");
});

test("a real GPU gets a break-even finding; without timestamps, a lane but no busy share", async ({
  page,
  alterWorkers,
}) => {
  const info = JSON.stringify({ description: "A stand-in", isFallbackAdapter: false });
  const prelude = `GPUSupportedFeatures.prototype.has = () => false;
    Object.defineProperty(GPUAdapter.prototype, "info", { get: () => (${info}) });`;
  alterWorkers(prelude);
  const report = await dropText(page, regressionCsv(3000));
  expect(report.findings.map(({ rule }) => rule)).toContain("gpu-break-even");
  expect(JSON.stringify(report)).not.toContain("(software)");
  expect(report.frames.map(({ name }) => name)).toContain("queued or running");
  await tab(page, "GPU calls");
  await expect(page.locator("#gpu")).toContainText("not timed");
});

const FAULTS = {
  "The GPU was lost": `const { createBindGroup } = GPUDevice.prototype;
    GPUDevice.prototype.createBindGroup = function (layout) { this.destroy(); return createBindGroup.call(this, layout); };`,
  "The GPU refused a command": `const { createBuffer } = GPUDevice.prototype;
    GPUDevice.prototype.createBuffer = function (asked) { return createBuffer.call(this, asked.label === "values" ? { ...asked, size: 2 ** 40 } : asked); };`,
  "the GPU's buffers hold 64 bytes": limitBuffers(64),
};

for (const [message, prelude] of Object.entries(FAULTS)) {
  test(`a fault of the device costs only the GPU's variants: ${message}`, async ({
    page,
    alterWorkers,
  }) => {
    alterWorkers(prelude);
    const { variants, caveats } = await dropText(page, pricesCsv(20));
    expect(caveats.join()).toContain(message);
    expect(new Set(variants.map(({ backend }) => backend))).toEqual(new Set(["js", "wasm"]));
  });
}
