// The fifth case: the shape of every dataset in a file with a group for each subject, beside h5py's loop.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { runnerImport } from "vite";
import { PYTHON } from "../scripts/chosen-files.mjs";
import {
  dataFile,
  interleaved,
  peakMegabytes,
  python,
  report,
  run,
  WHYSLOW,
} from "./support/measure.mjs";
import { dropAndWait, withApp } from "./support/page.mjs";

const PAGE = 512;
const VERDICT = "Every look-up in the root group reads";

const peer = (...args) => JSON.parse(python("bench/hdf5_groups.py", ...args).stdout);
const fileOf = (kind, groups) =>
  dataFile(`hdf5-${kind}-${groups}.h5`, (path) => peer(kind, path, groups));

function checkRows(csv, groups) {
  const rows = csv.split("\n").length - 2;
  if (rows !== groups) throw new Error(`The index has ${rows} rows, not ${groups}.`);
}

function timeIndex(file, groups, env) {
  const { stdout, seconds } = run([...WHYSLOW, "index", file], env);
  checkRows(stdout, groups);
  return seconds;
}

async function index(groups, sample, atLeast) {
  const file = fileOf("write", groups);
  const note = sample < groups ? `, h5py extrapolated from ${sample}` : "";
  console.log(`  The index of ${groups.toLocaleString("en")} groups${note}`);
  const seconds = await interleaved(
    {
      whyslow: () => timeIndex(file, groups),
      h5py: () => peer("loop", file, sample),
    },
    3,
  );
  report("faster than the h5py loop", seconds.h5py / seconds.whyslow, "×", { atLeast });
  report("peak memory", peakMegabytes([...WHYSLOW, "index", file]), " MB", { atMost: 500 });
}

/** A spread file as a byte source, which counts what is read of it. */
function spreadSource(path) {
  const saved = readFileSync(path);
  const [size, count] = [saved.readDoubleLE(0), saved.readDoubleLE(8)];
  const starts = new Map(
    Array.from({ length: count }, (_, at) => [
      saved.readDoubleLE(16 + 8 * at),
      16 + 8 * count + PAGE * at,
    ]),
  );
  const totals = { bytes: 0 };

  function read(offset, length) {
    totals.bytes += length;
    const first = Math.floor(offset / PAGE);
    const pages = new Uint8Array(Math.ceil((offset + length) / PAGE - first) * PAGE);
    for (let at = 0; at < pages.length; at += PAGE) {
      const start = starts.get(first + at / PAGE);
      if (start) saved.copy(pages, at, start, start + PAGE);
    }
    return pages.subarray(offset % PAGE, (offset % PAGE) + length);
  }

  return {
    name: path,
    size,
    totals,
    quick: false,
    read,
    readLater: async (...place) => read(...place),
  };
}

async function spreadOut(groups) {
  console.log(`  ${groups.toLocaleString("en")} groups 1.5 MB apart, simulated`);
  const source = spreadSource(fileOf("spread", groups));
  const { catalogue } = (
    await runnerImport("./src/domains/hdf5/catalogue.ts", { configFile: false })
  ).module;
  let csv = "";
  for await (const { text } of catalogue(source, "csv")) csv += text;
  checkRows(csv, groups);
  report("share of the file read", (100 * source.totals.bytes) / source.size, "%", { atMost: 2 });
}

/** The command itself and h5py, with every read of the file held up in the C library. Linux only. */
async function slowReads(groups) {
  console.log(
    `  ${groups.toLocaleString("en")} groups 50 kB apart, 1 ms a read, h5py extrapolated from 500`,
  );
  const file = fileOf("apart", groups);
  const shim = dataFile("slow_reads.so");
  run(["cc", "-O2", "-shared", "-fPIC", "-o", shim, "bench/slow_reads.c"]);
  const env = { LD_PRELOAD: shim, SLOW_FILE: file, UV_THREADPOOL_SIZE: undefined };
  const loop = [PYTHON, "-B", "bench/hdf5_groups.py", "loop", file, "500"];
  const seconds = await interleaved(
    {
      whyslow: () => timeIndex(file, groups, env),
      h5py: () => JSON.parse(run(loop, env).stdout),
    },
    1,
  );
  report("faster than the h5py loop", seconds.h5py / seconds.whyslow, "×", { atLeast: 40 });
}

function reportRun(where, verdict, whole) {
  report(`verdict on the heap, ${where}`, verdict, " s", { atMost: 3 });
  report(`whole run, ${where}`, whole, " s", { atMost: 20 });
}

async function diagnosis(file) {
  console.log("  The diagnosis of 1,000,000 groups");
  const start = performance.now();
  const child = spawn(WHYSLOW[0], [WHYSLOW[1], "run", file], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let verdict = Infinity;
  child.stderr.on("data", (text) => {
    if (String(text).includes(VERDICT)) verdict = Math.min(verdict, performance.now() - start);
  });
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`whyslow run ended with ${status}.`);
  reportRun("command", verdict / 1000, (performance.now() - start) / 1000);

  await withApp(async (open) => {
    const page = await open();
    const dropped = performance.now();
    const shown = await dropAndWait(page, file, `text=${VERDICT}`);
    await page.waitForSelector("main[data-state=done]", { timeout: 600_000 });
    const since = (then) => (performance.now() - then) / 1000;
    reportRun("page", shown, since(dropped));

    // The tree opens when the run ends, or when its tab is chosen after that.
    if ((await page.locator("#tree").count()) === 0) {
      await page.getByRole("tab", { name: "Tree" }).click();
    }
    const opened = performance.now();
    await page
      .getByRole("group", { name: "The file's tree" })
      .getByRole("listitem")
      .first()
      .waitFor({ timeout: 600_000 });
    report("the tree, to its first rows", since(opened), " s", { atMost: 2 });
    await page.getByText(/^Rows .* of 1,000,00\d$/).waitFor({ timeout: 600_000 });
    report("the tree, to all its rows", since(opened), " s");
  });
}

await index(100_000, 100_000, 20);
await index(1_000_000, 100, 1000);
await diagnosis(fileOf("write", 1_000_000));
await spreadOut(100_000);
await slowReads(100_000);
