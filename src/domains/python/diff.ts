/** Unified diffs of the user's files, as `patch -p1` and `git apply` take them. */
import { applyPatch, parsePatch, structuredPatch } from "diff";

type Files = Record<string, string>;

const NO_FILE = "/dev/null";

/** `patch` reads a name up to its first space, unless a tab ends it. */
function label(path: string): string {
  if (/["\\\t\r\n]/.test(path)) return JSON.stringify(path);
  return path.includes(" ") ? `${path}\t` : path;
}

const range = (start: number, count: number): string =>
  `${count === 0 ? start - 1 : start},${count}`;

/** Of the files in `after`. One that `before` lacks is new. */
export function diffOf(before: Files, after: Files): string {
  const lines = Object.keys(after)
    .sort()
    .flatMap((file) => {
      const existed = Object.hasOwn(before, file);
      const old = existed ? before[file] : "";
      const { hunks } = structuredPatch(file, file, old, after[file], "", "", { context: 3 });
      if (hunks.length === 0) return [];
      return [
        `--- ${existed ? label(`a/${file}`) : NO_FILE}`,
        `+++ ${label(`b/${file}`)}`,
        ...hunks.flatMap((hunk) => [
          `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
          ...hunk.lines,
        ]),
      ];
    });
  return lines.map((line) => `${line}\n`).join("");
}

/**
 * The new text of each file that a diff changes. `read` gives a file's text, or undefined. Throws an
 * error that names the cause if the diff is malformed, does not fit, or leaves the folder.
 */
export function applyDiff(diff: string, read: (file: string) => string | undefined): Files {
  const changed = new Map<string, string>();
  const textOf = (file: string): string | undefined => changed.get(file) ?? read(file);
  for (const patch of parsePatch(diff).filter(({ hunks }) => hunks.length > 0)) {
    const [from, to] = [patch.oldFileName ?? "", patch.newFileName ?? ""];
    if (to === NO_FILE) throw new Error(`The diff deletes ${from}.`);
    const isNew = from === NO_FILE;
    const strip = (path: string): string => path.replace(/^[^/]+\//, "");
    // Git's names have a first folder to drop. Those of `diff -u old.py new.py` have none.
    const names = (isNew ? [strip(to)] : [strip(from), from, strip(to), to]).filter(
      (name) => name && !/^(?:[\\/]|\w:)|(?:^|[\\/])\.\.(?:[\\/]|$)/.test(name),
    );
    const file = names.find((name) => isNew === (textOf(name) === undefined));
    if (file === undefined) {
      throw new Error(
        isNew
          ? `The diff cannot create ${to}.`
          : `The diff changes ${from}, which is not in this folder.`,
      );
    }
    const text = applyPatch(textOf(file) ?? "", patch);
    if (text === false) throw new Error(`The diff does not fit ${file}.`);
    changed.set(file, text);
  }
  if (changed.size === 0) throw new Error("The diff changes no file.");
  return Object.fromEntries(changed);
}
