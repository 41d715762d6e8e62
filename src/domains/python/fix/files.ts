/** Looking at files that may vanish, or be closed to us. */
import {
  closeSync,
  constants,
  copyFileSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
  utimesSync,
  type Dirent,
  type Stats,
} from "node:fs";
import { basename, dirname, join } from "node:path";

/** The text of source files, by their paths from the working directory. */
export type Version = Record<string, string>;

export function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const statsOf = (path: string): Stats | undefined => ifPossible(() => lstatSync(path));

export function entriesOf(folder: string): Dirent[] {
  return ifPossible(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** With every link followed, as far as the path exists. */
export function realPath(path: string): string {
  return (
    ifPossible(() => realpathSync.native(path)) ?? join(realPath(dirname(path)), basename(path))
  );
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(join(folder, "/"));
}

export function isUnchanged(before?: Stats, after?: Stats): boolean {
  if (!before || !after) return before === after;
  return before.ino === after.ino && before.size === after.size && before.mtimeMs === after.mtimeMs;
}

/** It keeps the time, by which a program may decide what is up to date. */
export function copyFile(from: string, to: string): void {
  const { atimeMs, mtimeMs } = statSync(from);
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
}

/** Undefined unless it is UTF-8, since only that can be written back unharmed. */
export function readSource(path: string): string | undefined {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return ifPossible(() => decoder.decode(readFileSync(path)));
}

export function bytesAt(path: string, position: number, length: number): Buffer {
  const [file, bytes] = [openSync(path, "r"), Buffer.allocUnsafe(length)];
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  } finally {
    closeSync(file);
  }
}

const BLOCK = 1 << 22;

export function beginsWith(path: string, prefix: string): boolean {
  const { size } = statSync(prefix);
  for (let at = 0; at < size; at += BLOCK) {
    const length = Math.min(BLOCK, size - at);
    if (!bytesAt(path, at, length).equals(bytesAt(prefix, at, length))) return false;
  }
  return true;
}

export function haveSameBytes(a: string, b: string): boolean {
  return statSync(a).size === statSync(b).size && beginsWith(a, b);
}
