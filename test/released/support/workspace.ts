import { spawn, spawnSync, type SpawnSyncOptions } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { WHYSLOW, whyslow } from "../../support/command";
import { sample, scratch } from "../../support/fixtures";
import { storedReport } from "../../support/stored";
import "./pin";

export type Files = Record<string, string | Uint8Array>;
/** A string is split at its spaces. */
export type Line = string | string[];

/** Nothing else is passed on: Slurm's variables change answers, and a software GPU only adds time. */
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME, TMPDIR: process.env.TMPDIR };

const wordsOf = (line: Line) => (typeof line === "string" ? line.split(" ").filter(Boolean) : line);

/**
 * A folder to run the command in, so that Reports name their files alike on every machine. It holds
 * `files`, and links to samples/ and to the Reports of format 1 in stored/.
 */
export function workspace(files: Files = {}) {
  const { path, write: writeFile } = scratch(afterAll);
  const optionsWith = (options: SpawnSyncOptions = {}) => ({
    ...options,
    cwd: path(""),
    env: { ...ENV, ...options.env },
  });

  function write(more: Files) {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFile(name, content);
    }
    return Object.keys(more);
  }

  const run = (line: Line, options?: SpawnSyncOptions) =>
    whyslow(wordsOf(line), optionsWith(options));

  function output(line: Line, options?: SpawnSyncOptions) {
    const { status, stdout, stderr } = run(line, options);
    if (status !== 0) throw new Error(`whyslow ${line} ended with ${status}: ${stderr}`);
    return stdout;
  }

  beforeAll(() => {
    symlinkSync(sample(""), path("samples"));
    symlinkSync(dirname(storedReport("any")), path("stored"));
    write(files);
  });

  return {
    path,
    write,
    run,
    output,
    /** Fails unless the status is 0 and standard output is one JSON document. */
    json: (line: Line, options?: SpawnSyncOptions) => JSON.parse(output(line, options)),
    read: (name: string) => readFileSync(path(name), "utf8"),
    start: (line: Line) =>
      spawn(process.execPath, [WHYSLOW, ...wordsOf(line)], { cwd: path(""), env: ENV }),
    script: (name: string, args: string[] = [], env = {}) =>
      spawnSync(path(name), args, optionsWith({ env })).status,
  };
}
