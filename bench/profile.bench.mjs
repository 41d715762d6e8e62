// The peer is speedscope from PATH. The million events come from the generator in ../shared.
import { execFileSync } from "node:child_process";
import { closeSync, openSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  dataFile,
  interleaved,
  median,
  peakMegabytes,
  python,
  report,
  run,
  SHARED,
  WHYSLOW,
} from "./support/measure.mjs";
import { dropAndWait, withApp } from "./support/page.mjs";

const command = realpathSync(run(["which", "speedscope"]).stdout.trim());
const speedscope = pathToFileURL(join(dirname(command), "../dist/release/index.html")).href;

const million = dataFile("million.trace.json", (path) =>
  python(join(SHARED, "profiles/make_big_trace.py"), path),
);
const converted = dataFile("million.speedscope.json", (path) => {
  const out = openSync(path, "w");
  execFileSync(WHYSLOW[0], [WHYSLOW[1], "export", million], { stdio: ["ignore", out, "inherit"] });
  closeSync(out);
});
const huge = dataFile("huge.trace.json", (path) =>
  python("bench/profile_trace.py", path, 2_700_000),
);

/**
 * Seconds from choosing the file until a frame has been painted with `count` of `selector` on the
 * page. The page times it, since Playwright looks for an element only twice a second.
 */
async function untilDrawn(page, file, selector, count = 1) {
  await page.evaluate(() =>
    addEventListener("change", ({ timeStamp }) => (globalThis.chosen = timeStamp), true),
  );
  await page.setInputFiles("input[type=file]", file);
  return page.evaluate(
    async (wanted) => {
      while (document.querySelectorAll(wanted.selector).length < wanted.count)
        await new Promise((done) => setTimeout(done, 10));
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return (performance.now() - globalThis.chosen) / 1000;
    },
    { selector, count },
  );
}

/** Seconds for a tab to read the file and parse it, with nothing else done. */
async function bareParse(page, file) {
  await page.setContent("<input type=file>");
  await page.setInputFiles("input", file);
  return page.locator("input").evaluate(async ({ files }) => {
    const start = performance.now();
    JSON.parse(await files[0].text());
    return (performance.now() - start) / 1000;
  });
}

/** The main thread's milliseconds for each step of a zoom: handling it, drawing and rasterising. */
function zoomFrames(page) {
  return page.locator("#timeline [role=application]").evaluate(async (canvas) => {
    canvas.scrollIntoView();
    const { left, top, width } = canvas.getBoundingClientRect();
    const at = { clientX: left + 0.4 * width, clientY: top + 60, ctrlKey: true, cancelable: true };
    const times = [];
    const pictures = new Set();
    for (let step = 0; step < 120; step++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      canvas.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: step < 60 ? -15 : 15 }));
      // React draws in a microtask, and reading pixels makes the canvas rasterise.
      await Promise.resolve();
      const pixels = canvas.getContext("2d").getImageData(0, 90, canvas.width, 1).data;
      times.push(performance.now() - start);
      pictures.add(pixels.join());
    }
    if (pictures.size < 50) throw new Error("The zoom did not redraw the canvas.");
    return times;
  });
}

console.log("  A million events, in the command");
const parse = "JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))";
const inNode = await interleaved({
  whyslow: [...WHYSLOW, "run", million],
  "JSON.parse": [process.execPath, "-e", parse, million],
});
report("over a bare JSON.parse", inNode.whyslow / inNode["JSON.parse"], "×", { atMost: 1.3 });

await withApp(async (open) => {
  const timeline = "main[data-state=done] #timeline canvas";
  async function inFreshTab(work) {
    const page = await open();
    const result = await work(page);
    await page.close();
    return result;
  }

  console.log("  A million events, until drawn");
  const times = await interleaved({
    whyslow: () => inFreshTab((page) => untilDrawn(page, million, timeline)),
    "JSON.parse": () => inFreshTab((page) => bareParse(page, million)),
    speedscope: () =>
      inFreshTab(async (page) => {
        await page.goto(speedscope);
        // Its minimap and chart add canvases to the one that is there from the start.
        return untilDrawn(page, converted, "canvas", 3);
      }),
  });
  report("over a bare JSON.parse", times.whyslow / times["JSON.parse"], "×", { atMost: 1.3 });
  report("sooner than speedscope", times.speedscope / times.whyslow, "×", { atLeast: 3 });

  const frames = await inFreshTab(async (page) => {
    await dropAndWait(page, million, timeline);
    return (await zoomFrames(page)).toSorted((a, b) => a - b);
  });
  report("zooming, the median frame", median(frames), " ms", { atMost: 16 });
  report("zooming, the 95th percentile", frames[Math.floor(0.95 * frames.length)], " ms", {
    atMost: 16,
  });

  report("the large trace", statSync(huge).size / 1e6, " MB", { atLeast: 500 });
  report("  until drawn", await inFreshTab((page) => untilDrawn(page, huge, timeline)), " s");
});

for (const [name, trace] of Object.entries({
  "a million events": million,
  "the large trace": huge,
})) {
  const saved = dataFile("trace.report.json");
  const memory = peakMegabytes([...WHYSLOW, "run", trace, "--out", saved]);
  const link = run([...WHYSLOW, "link", saved, "--short"]).stdout.trim();
  report(`${name}: the command's peak memory`, memory, " MB");
  report(`${name}: the short link`, link.length, " characters", { atMost: 4000 });
}
