import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { fileURLToPath } from "node:url";

export const WHYSLOW = fileURLToPath(new URL("../../dist/node/whyslow.js", import.meta.url));

/** Runs the built command. */
export function whyslow(args: string[], options: SpawnSyncOptions = {}) {
  return spawnSync(process.execPath, [WHYSLOW, ...args], {
    maxBuffer: 2 ** 28,
    ...options,
    encoding: "utf8",
  });
}

export function whyslowJson([command, ...args]: string[], options?: SpawnSyncOptions) {
  const { status, stdout, stderr } = whyslow([command, "--json", ...args], options);
  if (status !== 0) throw new Error(`whyslow ${command} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
