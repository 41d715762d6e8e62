/** Runs programs under the built recorder, in the Pythons that .ci/python sets up. */
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const WHYSLOW = resolve("dist/node/whyslow.js");
export const PYZ = resolve("dist/web/whyslow.pyz");

export const PYTHONS = [process.env.PYTHON, ...process.env.OTHER_PYTHONS.split(":")].map(
  (python) => ({ python, version: execFileSync(python, ["-V"]).toString().slice(7).trim() }),
);

export function folderWith(files: Record<string, string>): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "whyslow-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: 0o755 });
  }
  return folder;
}

/** The recorder's own faults are printed, so that a test of the output sees them. */
export function runAlone([program, ...args]: string[], { env = {}, ...options } = {}) {
  const all = { ...process.env, WHYSLOW_DEBUG: "1", PYTHONUNBUFFERED: "1", ...env };
  return spawnSync(program, args, { encoding: "utf8", maxBuffer: 1e8, env: all, ...options });
}

export function record(argv: string[], options) {
  const ran = runAlone([process.execPath, WHYSLOW, "record", "--json", "--", ...argv], options);
  return { ...ran, report: JSON.parse(ran.stdout) };
}

export const reportOfFile = (path: string) =>
  JSON.parse(runAlone([process.execPath, WHYSLOW, "run", path, "--json"]).stdout);

/** In a process group of its own. `onReady` is called once the program has printed "ready". */
export async function recordUntilReady(launcher, argv, { cwd, flags = [], onReady }) {
  const [program, ...args] =
    launcher === "pyz"
      ? [argv[0], PYZ, ...flags, "--out", "run.whyslow", ...argv.slice(1)]
      : [process.execPath, WHYSLOW, "record", ...flags, "--out", "run.json", "--", ...argv];
  const child = spawn(program, args, { cwd, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  let printed = "";
  child.stdout.on("data", (text) => {
    const wasReady = printed.includes("ready");
    printed += text;
    if (!wasReady && printed.includes("ready")) onReady?.(child.pid);
  });
  const [status] = await once(child, "close");
  const saved = join(cwd, launcher === "pyz" ? "run.whyslow" : "run.json");
  const shown = launcher === "pyz" ? "run" : "show";
  const report = JSON.parse(runAlone([process.execPath, WHYSLOW, shown, saved, "--json"]).stdout);
  return { status, printed, report };
}
