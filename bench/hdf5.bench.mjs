// The fifth case: the shape of every dataset in a file with a group for each subject, beside h5py's loop.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { runnerImport } from "vite";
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

async function index(groups, sample, atLeast) {
  const file = fileOf("write", groups);
  const command = [...WHYSLOW, "index", file];
  const note = sample < groups ? `, h5py extrapolated from ${sample}` : "";
  console.log(`  The index of ${groups.toLocaleString("en")} groups${note}`);
  const seconds = await interleaved(
    {
      whyslow() {
        const { stdout, seconds: taken } = run(command);
        checkRows(stdout, groups);
        return taken;
      },
      h5py: () => peer("loop", file, sample),
    },
    3,
  );
  report("faster than the h5py loop", seconds.h5py / seconds.whyslow, "×", { atLeast });
  report("peak memory", peakMegabytes(command), " MB", { atMost: 500 });
}

/** A spread file as storage that takes 1 ms a read, and serves `lanes` reads at once. */
function slowStorage(path, lanes) {
  const saved = readFileSync(path);
  const [size, count] = [saved.readDoubleLE(0), saved.readDoubleLE(8)];
  const starts = new Map(
    Array.from({ length: count }, (_, at) => [
      saved.readDoubleLE(16 + 8 * at),
      16 + 8 * count + PAGE * at,
    ]),
  );
  const totals = { reads: 0, bytes: 0 };
  const queues = Array.from({ length: lanes }, () => Promise.resolve());

  function bytesAt(offset, length) {
    totals.reads++;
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
    read(offset, length) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      return bytesAt(offset, length);
    },
    async readLater(offset, length) {
      const served = queues.shift().then(() => sleep(1));
      queues.push(served);
      await served;
      return bytesAt(offset, length);
    },
  };
}

async function spreadOut(groups) {
  console.log(`  ${groups.toLocaleString("en")} groups 1.5 MB apart, simulated, 1 ms a read`);
  const path = fileOf("spread", groups);
  const { catalogue } = (
    await runnerImport("./src/domains/hdf5/catalogue.ts", { configFile: false })
  ).module;
  const h5py = peer("remote", path, 500);
  report("the h5py loop, extrapolated from 500", h5py, " s");
  // Four is what Node allows unless UV_THREADPOOL_SIZE is set.
  for (const lanes of [32, 4]) {
    const storage = slowStorage(path, lanes);
    const start = performance.now();
    let csv = "";
    for await (const { text } of catalogue(storage, "csv")) csv += text;
    const seconds = (performance.now() - start) / 1000;
    checkRows(csv, groups);
    const { reads, bytes } = storage.totals;
    console.log(`  With up to ${lanes} reads at once: ${seconds.toPrecision(3)} s`);
    report("share of the file read", (100 * bytes) / storage.size, "%", { atMost: 2 });
    report("faster than the same reads in turn", reads / 1000 / seconds, "×", { atLeast: 2 });
    report("faster than the h5py loop", h5py / seconds, "×");
  }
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
    reportRun("page", shown, (performance.now() - dropped) / 1000);
  });
}

await index(100_000, 100_000, 10);
await index(1_000_000, 100, 1000);
await diagnosis(fileOf("write", 1_000_000));
await spreadOut(100_000);
