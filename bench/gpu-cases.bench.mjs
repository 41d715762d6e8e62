// The tuned kernels of ema and glm beside pandas, Numba and NumPy, and how long the samples take.
import { bestOf, python, report, run, WHYSLOW } from "./support/measure.mjs";
import { withApp } from "./support/page.mjs";

/** The tuned kernel's best seconds on one thread, for one average or one gradient. */
function ours(study, ...settings) {
  const options = [...settings, "workers=1"].flatMap((setting) => ["--set", setting]);
  const { variants } = JSON.parse(run([...WHYSLOW, "run", study, "--json", ...options]).stdout);
  const { seconds, agrees, slice, counters } = variants.find(({ id }) => id === "tuned");
  if (!agrees || slice.size !== slice.of) throw new Error(`${study} did not do the whole work.`);
  return { tuned: Math.min(...seconds) / (counters.evaluations ?? 1) };
}

const peers = (...args) => JSON.parse(python("bench/gpu_cases.py", ...args).stdout);

console.log("  Moving average of 1,000 paths × 10,000 steps, path-major float64");
const ema = bestOf([
  () => ours("ema", "paths=1000", "steps=10000", "layout=paths-by-time"),
  () => peers("ema", 1000, 10_000),
]);
report("against pandas", ema.pandas / ema.tuned, "×", { atLeast: 5 });
report("against Numba", ema.Numba / ema.tuned, "×", { atLeast: 1 });

console.log("  Gradient at N = 1,000,000, K = 2");
const glm = bestOf([() => ours("glm"), () => peers("glm", 1e6, 2)]);
report("against NumPy with X * 2", glm["NumPy, X * 2"] / glm.tuned, "×", { atLeast: 3 });
report("against NumPy with 2 * beta", glm["NumPy, 2 * beta"] / glm.tuned, "×");

const SAMPLES = {
  "The GPU is slower than the CPU": "The GPU is launched for",
  "The GPU silently drops out": "The work stays on the host",
};

await withApp(async (open) => {
  for (const [question, verdict] of Object.entries(SAMPLES)) {
    const page = await open();
    const start = performance.now();
    const secondsTo = async (locator) => {
      await locator.waitFor({ timeout: 120_000 });
      return (performance.now() - start) / 1000;
    };
    await page.getByRole("button", { name: question }).click();
    const first = await secondsTo(page.getByRole("heading", { level: 1, name: verdict }));
    const all = await secondsTo(page.locator("main[data-state=done]"));
    await page.locator("[data-tab=gpu]").click();
    console.log(`  “${question}”, ${await page.locator("#gpu caption").textContent()}`);
    report("to the verdict", first, " s", { atMost: 20 });
    report("to the whole Report", all, " s");
    await page.close();
  }
});
