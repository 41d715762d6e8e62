import { MetadataFile } from "../format/file";
import { openOverlapped } from "../format/source";
import { isInputError } from "../../../report/input-error";
import type { FileRef } from "../../../io/source";

/** Runs `read` on a file that a virtual dataset names. Null where that file cannot be had. */
export type WithNeighbour = <Result>(
  name: string,
  read: (file: MetadataFile) => Promise<Result>,
) => Promise<Result | null>;

export const NO_NEIGHBOURS: WithNeighbour = async () => null;

/** A file may name any other, so only those in or below its own folder are opened. A browser has none. */
export function neighboursOf(ref: FileRef): WithNeighbour {
  if (!("path" in ref)) return NO_NEIGHBOURS;
  const fs = process.getBuiltinModule("node:fs");
  const paths = process.getBuiltinModule("node:path");

  function find(name: string, own: string): FileRef | null {
    try {
      const folder = fs.realpathSync(paths.dirname(own));
      // Like the library, try the last part of an absolute name that leads nowhere.
      const isLost = paths.isAbsolute(name) && !fs.existsSync(name);
      const path = fs.realpathSync(paths.resolve(folder, isLost ? paths.basename(name) : name));
      const stats = fs.statSync(path);
      fs.accessSync(path, fs.constants.R_OK);
      const isInside = path.startsWith(paths.join(folder, paths.sep));
      return isInside && stats.isFile() ? { name, path, size: stats.size } : null;
    } catch {
      return null;
    }
  }

  return async (name, read) => {
    const found = find(name, ref.path);
    if (!found) return null;
    const source = openOverlapped(found);
    try {
      return await read(new MetadataFile(source));
    } catch (error) {
      if (isInputError(error)) return null;
      throw error;
    } finally {
      source.close();
    }
  };
}
