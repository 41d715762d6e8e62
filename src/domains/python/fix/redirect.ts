/** Points the absolute paths in arguments, variables and source text into the mirror. */
import { isWithin } from "./files";

/** After a quote or a separator, so not in a URL, a shebang or the tail of a longer path. */
const PATH = /(?<=^|["'\s=,:<>]|^-\w)\/(?!\/)[^\s"'=,:;{}%$<>|&()*\\]+/g;

export type Redirect = (text: string) => string;

/**
 * A path is moved if it lies in one of `folders`, or is the beginning of one of `files`: the rest of
 * a name is often joined on later. Removing `root` from the result gives the text back.
 */
export function redirector(
  root: string,
  folders: readonly string[],
  files: readonly string[],
): Redirect {
  const leadsTo = (file: string, path: string): boolean =>
    file.startsWith(path) && (path.lastIndexOf("/") > 0 || isWithin(file, path));
  return (text) =>
    text.replace(PATH, (path, at: number) => {
      const isMoved =
        // A folder's name may hold a space, where the match has stopped.
        folders.some((folder) => isWithin(path, folder) || hasAt(text, at, folder)) ||
        files.some((file) => leadsTo(file, path));
      return isMoved && !isWithin(path, root) ? root + path : path;
    });
}

function hasAt(text: string, at: number, folder: string): boolean {
  return text.startsWith(folder, at) && /^["'/]?$/.test(text.charAt(at + folder.length));
}
