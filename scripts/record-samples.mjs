// Records the programs in scripts/samples/programs again, or those named, into public/samples.
// Build first. $PYTHON needs NumPy, msprime, PyTorch and h5py, and the machine should be idle.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";

/** Each with the script that writes its input. */
const PROGRAMS = { replicates: null, moving_average: null, eeg_lengths: "make_cohort.py" };
const RECORDER = resolve("dist/web/whyslow.pyz");
const PYTHON = process.env.PYTHON ?? "python3";

/** Libraries get a made-up prefix, and other paths keep only their last part. */
function withoutThisMachine(field, value) {
  if (field === "host") return "";
  if (field === "text" || typeof value !== "string" || !value.startsWith("/")) return value;
  const installed = /\/lib\/python[\d.]+\/.*/.exec(value)?.[0];
  return installed ? `/env${installed}` : `/sample/${basename(value)}`;
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), "whyslow-samples-")));
const python = (...args) => execFileSync(PYTHON, args, { cwd: folder, stdio: "inherit" });
try {
  cpSync("scripts/samples/programs", folder, { recursive: true });
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROGRAMS)) {
    if (PROGRAMS[name]) python(PROGRAMS[name]);
    python(RECORDER, `${name}.py`);
    const recording = JSON.parse(gunzipSync(readFileSync(join(folder, `${name}.whyslow`))));
    const text = JSON.stringify(recording, withoutThisMachine);
    writeFileSync(`public/samples/${name}.whyslow`, gzipSync(text, { level: 9 }));
  }
} finally {
  rmSync(folder, { recursive: true });
}
