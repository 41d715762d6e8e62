/** `--write`: the only change that whyslow makes to the user's files. */
import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { errorMessage, fileError } from "../../../report/input-error";
import { readSource, type Version } from "./files";

/** All of the files or none, each replaced in one step. A link stays a link, and a mode stays. */
export function writePatched(original: Version, patched: Version, cwd: string): void {
  const files = Object.keys(patched).filter((file) => patched[file] !== original[file]);
  for (const file of Object.keys(patched)) {
    const path = resolve(cwd, file);
    if (file in original ? readSource(path) !== original[file] : existsSync(path))
      throw fileError(file, null, "it has changed since it was run, so nothing was written.");
  }
  const written: string[] = [];
  for (const file of files.toSorted((a, b) => Number(a in original) - Number(b in original))) {
    const path = resolve(cwd, file);
    try {
      if (file in original) accessSync(path, constants.W_OK);
      else mkdirSync(dirname(path), { recursive: true });
      writeFileAtomic.sync(path, patched[file]);
      if (file in original) written.push(file);
    } catch (error) {
      for (const each of written) writeFileAtomic.sync(resolve(cwd, each), original[each]);
      throw fileError(
        file,
        null,
        `it cannot be written, so nothing was changed (${errorMessage(error)}).`,
      );
    }
  }
}
