/** The one guard on what a command writes: no output replaces an input, a script or another output. */
import {
  accessSync,
  constants,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
  type BigIntStats,
} from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { FileRef } from "../io/source";
import { fileError } from "../report/input-error";
import { onFile } from "./on-file";

export type Input = FileRef | string;

const EXACT = { bigint: true, throwIfNoEntry: false } as const;
const IGNORES_CASE = process.platform === "darwin" || process.platform === "win32";

/** Undefined for a device or a pipe, which any number of outputs may share. */
function inodeOf(stats: BigIntStats): string | undefined {
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Where a file that is not there yet would be made. Only the system may resolve a `..` after a link. */
function placeOf(path: string): string {
  if (!lstatSync(path, EXACT)?.isSymbolicLink())
    return join(realpathSync.native(dirname(path)), basename(path));
  const target = readlinkSync(path);
  return placeOf(isAbsolute(target) ? target : `${dirname(path)}/${target}`);
}

/** The same for every spelling of a path, and for every link to its file. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, EXACT);
  if (stats) return inodeOf(stats);
  return IGNORES_CASE ? placeOf(path).toLowerCase() : placeOf(path);
}

function identitiesOf(inputs: readonly Input[]): (string | undefined)[] {
  return inputs.map((input) => {
    try {
      if (typeof input === "string") return identityOf(input);
      return "path" in input ? identityOf(input.path) : undefined;
    } catch {
      // A word of a command need not be a path at all.
      return undefined;
    }
  });
}

/** All that a command line may name as a file: its words, those inside them, and its program. */
export function pathsNamedBy(argv: readonly string[]): string[] {
  const inner = argv.flatMap((word) => [
    word.replace(/^(-\w|[^=]*=)/, ""),
    ...word.split(/[\s=,;|&<>()'"@]+/),
    ...[...word.matchAll(/(['"])(.+?)\1/g)].map(([, , quoted]) => quoted),
  ]);
  const programs = (process.env.PATH ?? "").split(delimiter).map((each) => join(each, argv[0]));
  const module = argv.includes("-m") ? [argv[argv.indexOf("-m") + 1] ?? ""] : [];
  const sources = module.map((name) => `${name.replaceAll(".", "/")}.py`);
  return [...argv, ...inner, ...programs, ...sources].filter(Boolean);
}

/** Before a long run, so that its result is not lost to a mistyped path, nor an input to its result. */
export function checkOutputs(
  paths: readonly (string | undefined)[],
  inputs: readonly Input[] = [],
): void {
  const outputs = paths.filter((path) => path !== undefined);
  if (outputs.length === 0) return;
  const [stdin, stdout] = [0, 1].map((stream) => inodeOf(fstatSync(stream, { bigint: true })));
  const read = new Set([stdin, ...identitiesOf(inputs)]);
  const written = new Set([stdout]);
  for (const path of outputs) {
    onFile(path, () => {
      if (statSync(path, EXACT)?.isDirectory())
        throw fileError(path, null, "this is a folder, not a file.");
      const identity = identityOf(path);
      if (identity === undefined) return;
      if (read.has(identity))
        throw fileError(path, null, "this is an input of the run, and would be overwritten.");
      if (written.has(identity))
        throw fileError(path, null, "two outputs go here, and one would overwrite the other.");
      written.add(identity);
      accessSync(dirname(path), constants.W_OK);
    });
  }
}

/** A job that is killed leaves the old file or the new one, never half of one. */
export function writeOutput(path: string, text: string, mode?: number): void {
  onFile(path, () => {
    // Renaming over a device, such as /dev/null, would replace it.
    const isDevice = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
    (isDevice ? writeFileSync : writeFileAtomic.sync)(path, text, { mode });
  });
}
