import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { FileRef } from "../io/source";
import { fileError } from "../report/input-error";
import { onFile } from "./on-file";

/** Before a long run, so that its result is not lost to a mistyped path, nor an input to its result. */
export function checkWritable(path: string, inputs: readonly FileRef[] = []): void {
  onFile(path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw fileError(path, null, "this is a folder, not a file.");
    const isInput = inputs.some((ref) => {
      const input = "path" in ref && statSync(ref.path);
      return input && input.ino === existing?.ino && input.dev === existing.dev;
    });
    if (isInput)
      throw fileError(path, null, "this is an input of the run, and would be overwritten.");
    accessSync(dirname(resolve(path)), constants.W_OK);
  });
}

/** A job that is killed leaves the old file or the new one, never half of one. */
export function writeOutput(path: string, text: string, mode?: number): void {
  onFile(path, () => {
    // Renaming over a device, such as /dev/null, would replace it.
    const isDevice = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
    (isDevice ? writeFileSync : writeFileAtomic.sync)(path, text, { mode });
  });
}
