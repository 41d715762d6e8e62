/** The folder of a run on Slurm: three scripts, and later its shards and logs. */
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorMessage, fileError, isInputError } from "../../report/input-error";
import { installed } from "../installed";
import { checkOutputs, writeOutput } from "../output-files";
import mergeJob from "./merge-job.sh?raw";
import { fillScript } from "./script";
import submit from "./submit.sh?raw";

export interface Jobs {
  /** The script of one shard, and what it needs beyond the folder, the count and the command. */
  template: string;
  variables: { work: string[]; cores?: number[]; directory?: string };
  directives?: Record<string, number | null>;
  shards: number;
  /** Paths that the merged Report must not replace. */
  inputs?: string[];
  /** For the user. */
  description: string;
}

const MARK = "# Written by whyslow slurm.";

/** The lines of a shard's script that decide what the shards hold. */
function workOf(script: string): string {
  return (script.match(/^(shards|cores|directory|work)=.*/gm) ?? []).join("\n");
}

function checkReplaceable(folder: string, name: string, script: string): void {
  const path = join(folder, name);
  if (!existsSync(path)) return;
  const old = readFileSync(path, "utf8");
  if (!old.includes(MARK)) {
    throw fileError(path, null, "whyslow did not write this file. Choose another --dir.");
  }
  // Jobs that are still running would leave shards that pass for the new run's.
  const isUsed = ["shards", "submitted"].some((each) => existsSync(join(folder, each)));
  if (isUsed && workOf(old) !== workOf(script)) {
    const cause = "another run has used this folder. Delete it, or choose another --dir.";
    throw fileError(folder, null, cause);
  }
}

/** Returns where the merged Report will be. */
export function writeJobs(
  path: string,
  { template, variables, directives, shards, inputs }: Jobs,
  { label, out }: { label?: string; out?: string },
): string {
  const report = out ?? join(path, "report.json");
  const common = {
    folder: resolve(path),
    shards,
    // Compute nodes see the same files, but often not the same PATH.
    whyslow: [process.execPath, installed("node/whyslow.js")],
    options: [`--out=${resolve(report)}`, ...(label === undefined ? [] : [`--label=${label}`])],
    ...variables,
  };
  const scripts = Object.entries({
    "shard.sh": template,
    "merge.sh": mergeJob,
    "submit.sh": submit,
  });
  const filled = scripts.map(([name, text]) => [name, fillScript(text, common, directives)]);
  try {
    for (const [name, script] of filled) checkReplaceable(path, name, script);
    // Slurm does not make a log's folder, and fails the job without a word.
    mkdirSync(join(path, "logs"), { recursive: true });
    checkOutputs([...filled.map(([name]) => join(path, name)), report], inputs);
    for (const [name, script] of filled) writeOutput(join(path, name), script, 0o755);
  } catch (error) {
    if (isInputError(error)) throw error;
    throw fileError(path, null, `the scripts cannot be written here (${errorMessage(error)}).`);
  }
  return report;
}
