/** The files around a program at one moment. */
import type { Stats } from "node:fs";
import { join } from "node:path";
import { copyFile, entriesOf, ifPossible, isWithin, realPath, statsOf } from "./files";

const MOST_ENTRIES = 20_000;
const MOST_COPIES = 5000;
const SYSTEM = /^\/(?:$|(?:dev|proc|sys|usr|bin|sbin|lib|lib64|etc|System)(?:\/|$))/;
const TOOLING = /^(?:\.|(?:__pycache__|node_modules|site-packages)$)/;
const MARKS_AN_ENVIRONMENT = new Set(["pyvenv.cfg", "conda-meta"]);

export interface Survey {
  /** By real path, the nearest first. */
  entries: Map<string, Stats>;
  /** The folders whose every entry is there. */
  listed: Set<string>;
}

/** The working directory, then what `named` names, and where their links lead. */
export function survey(cwd: string, named: readonly string[], scratch: string): Survey {
  const entries = new Map<string, Stats>();
  const listed = new Set<string>();
  const waiting = new Set([cwd]);

  function add(path: string, mayDescend: boolean): void {
    const stats = entries.has(path) || isWithin(path, scratch) ? undefined : statsOf(path);
    if (!stats || (SYSTEM.test(path) && !isWithin(path, cwd))) return;
    entries.set(path, stats);
    if (stats.isSymbolicLink()) add(realPath(path), mayDescend);
    else if (stats.isDirectory() && mayDescend) waiting.add(path);
  }

  for (const path of named) add(realPath(path), true);
  for (const folder of waiting) {
    const names = entriesOf(folder).map(({ name }) => name);
    const isTooMuch = entries.size + names.length > MOST_ENTRIES;
    if (folder !== cwd && (isTooMuch || names.some((name) => MARKS_AN_ENVIRONMENT.has(name))))
      continue;
    listed.add(folder);
    for (const name of names) add(join(folder, name), !TOOLING.test(name));
  }
  return { entries, listed };
}

/** Where the copy of each file is. No file takes more than a quarter of `bytes`. */
export function copySmallFiles(
  { entries }: Survey,
  to: string,
  bytes: number,
): Map<string, string> {
  const copies = new Map<string, string>();
  let left = bytes;
  for (const [path, stats] of entries) {
    if (copies.size === MOST_COPIES) break;
    if (!stats.isFile() || stats.size > Math.min(left, bytes / 4)) continue;
    const copy = join(to, String(copies.size));
    ifPossible(() => {
      copyFile(path, copy);
      copies.set(path, copy);
      left -= stats.size;
    });
  }
  return copies;
}
