// Whether drawing a run as it goes moves its timings. A hidden tab draws nothing, so that is the control.
import { readFileSync } from "node:fs";
import { median, report } from "./support/measure.mjs";
import { withApp } from "./support/page.mjs";

const PAIRS = Number(process.env.PAIRS ?? 9);

/** The median of each variant and scaling point on the CPU, in one run of a study's sample. */
async function mediansOf(open, study, isDrawn) {
  const page = await open();
  if (!isDrawn)
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await page.locator(`button[data-study=${study}]`).first().click();
  await page.waitForSelector("main[data-state=done]", { timeout: 300_000 });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save Report" }).click(),
  ]);
  const { variants, scaling } = JSON.parse(readFileSync(await download.path(), "utf8"));
  await page.close();
  return new Map([
    ...variants
      .filter(({ backend }) => backend !== "webgpu")
      .map(({ id, seconds }) => [id, median(seconds)]),
    ...scaling.map(({ variant, workers, seconds }) => [
      `${variant} on ${workers}`,
      median(seconds),
    ]),
  ]);
}

await withApp(async (open) => {
  for (const study of ["introgression", "power"]) {
    const ratios = new Map();
    for (let pair = 0; pair < PAIRS; pair++) {
      const runs = new Map();
      for (const isDrawn of pair % 2 ? [true, false] : [false, true])
        runs.set(isDrawn, await mediansOf(open, study, isDrawn));
      for (const [name, seconds] of runs.get(true))
        ratios.set(name, [...(ratios.get(name) ?? []), seconds / runs.get(false).get(name)]);
    }
    const moves = [...ratios].map(([name, each]) => [name, 100 * (median(each) - 1)]);
    for (const [name, percent] of moves) console.log(`    ${name}: ${percent.toFixed(1)}%`);
    const largest = Math.max(...moves.map(([, percent]) => Math.abs(percent)));
    report(`${study}: the most that drawing moves a median`, largest, "%", { atMost: 5 });
  }
});
