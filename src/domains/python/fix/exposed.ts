/**
 * Outputs that a C library or a child process might reach by a computed absolute path. No hook sees
 * that write, so each is set aside before a trial, until a trial has written it in the mirror.
 */
import { spawnSync } from "node:child_process";
import { linkSync, mkdirSync, rmSync, symlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isUnchanged, statsOf } from "./files";
import type { Outputs } from "./mirror";
import type { Scratch } from "./scratch";

const MOST_BYTES = 2 ** 30;
const MOST_FILES = 100;

export class Exposed {
  private readonly files = new Map<string, { copy: string; entry: string; stats?: Stats }>();

  constructor(paths: readonly string[], scratch: Scratch) {
    let bytes = MOST_BYTES;
    for (const [at, path] of paths.slice(0, MOST_FILES).entries()) {
      const stats = statsOf(path);
      if (!stats?.isFile() || stats.size > bytes) continue;
      const copy = join(scratch.folder("exposed"), String(at));
      // Node cannot copy a file's time exactly.
      if (spawnSync("cp", ["-p", path, copy]).status !== 0) continue;
      bytes -= stats.size;
      this.files.set(path, { copy, entry: join(scratch.aside, `exposed-${at}`), stats });
    }
  }

  /** In the form that tidy.sh puts back. One that has changed between trials is somebody else's. */
  setAside(): void {
    for (const [path, { copy, entry, stats }] of this.files) {
      if (!isUnchanged(stats, statsOf(path))) {
        this.files.delete(path);
        continue;
      }
      mkdirSync(entry);
      linkSync(copy, join(entry, "copy"));
      symlinkSync(path, join(entry, "path"));
    }
  }

  /** Leaves set aside only those that the trial has changed. */
  release(inMirror: Outputs): void {
    for (const [path, { entry, stats }] of this.files) {
      if (inMirror.has(path)) this.files.delete(path);
      if (inMirror.has(path) || isUnchanged(stats, statsOf(path)))
        rmSync(entry, { recursive: true });
    }
  }
}
