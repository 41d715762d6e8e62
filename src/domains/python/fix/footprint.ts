/** What the first run did to files, from the recording and from the files themselves. */
import { fstatSync, readlinkSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Recording } from "../recording";
import {
  beginsWith,
  entriesOf,
  haveSameBytes,
  ifPossible,
  isUnchanged,
  isWithin,
  realPath,
  statsOf,
} from "./files";
import type { Survey } from "./survey";

/** An `unexplained` file was changed by a C library or a child process, which may have read it too. */
type Fate =
  "made" | "replaced" | "unexplained" | "read and overwritten" | "appended to" | "deleted";

/** By real path. */
export type Footprint = Map<string, Fate>;

export interface Before extends Survey {
  cwd: string;
  copies: Map<string, string>;
  /** By the clock that stamps files. */
  startMs: number;
}

const DISTANT_PATH = /["']((?:\/|\.\.\/|~\/)[^"'\n{%*]+)/g;
const MOST_DISTANT = 2000;

/** Devices, and the caches that libraries and editors keep in hidden places. */
export function isIncidental(path: string, cwd: string): boolean {
  if (/^\/(?:dev|proc|sys)\/|\/__pycache__(?:\/|$)|\/\.nfs\w+$|\.sw[px]$|~$/.test(path))
    return true;
  return !isWithin(path, cwd) && isWithin(path, homedir()) && path.includes("/.");
}

/** What the source names outside the working directory. */
export function distantPaths(texts: readonly string[], cwd: string): string[] {
  return texts
    .flatMap((text) => [...text.matchAll(DISTANT_PATH)])
    .map(([, name]) => resolve(cwd, name.replace(/^~/, homedir())));
}

/** A path, and the names that a program may make of it by adding to its end. */
function beginningWith(path: string): string[] {
  const inside = (folder: string): string[] =>
    entriesOf(folder).map(({ name }) => join(folder, name));
  const beside = inside(dirname(path)).filter((each) => each.startsWith(path));
  return [...beside, ...inside(path)].slice(0, MOST_DISTANT);
}

/** Logs of whyslow's own output, and of other programs that are still running. */
function heldByOthers(): (path: string, stats: Stats) => boolean {
  const own = [1, 2].flatMap((stream) => ifPossible(() => fstatSync(stream)) ?? []);
  let held: Set<string | undefined> | undefined;
  const openIn = (folder: string): (string | undefined)[] =>
    entriesOf(folder).map(({ name }) => ifPossible(() => readlinkSync(join(folder, name))));
  return (path, { dev, ino }) => {
    if (own.some((stream) => stream.dev === dev && stream.ino === ino)) return true;
    const others = entriesOf("/proc").filter(({ name }) => Number(name) && +name !== process.pid);
    held ??= new Set(others.flatMap(({ name }) => openIn(`/proc/${name}/fd`)));
    return held.has(path);
  };
}

type Use = Record<"readFirst" | "wrote" | "appended" | "existed" | "removed", boolean>;

/** Over all of the program's processes, by the path as it was given. */
function usesIn({ processes }: Recording): Map<string, Use> {
  const uses = new Map<string, Use>();
  const entryFor = (name: string): Use => {
    const path = realPath(name);
    const fresh = {
      readFirst: false,
      wrote: false,
      appended: false,
      existed: true,
      removed: false,
    };
    return uses.get(path) ?? (uses.set(path, fresh), fresh);
  };
  for (const { opened, effects } of processes.toSorted((a, b) => a.start - b.start)) {
    const alreadyWritten = new Set([...uses].flatMap(([path, use]) => (use.wrote ? path : [])));
    for (const { path, writes, appends, existed, readFirst } of opened) {
      const use = entryFor(path);
      use.readFirst ||= readFirst && !alreadyWritten.has(realPath(path));
      use.wrote ||= writes > 0;
      use.appended ||= appends > 0;
      use.existed &&= existed;
    }
    for (const path of effects.removed) entryFor(path).removed = true;
  }
  return uses;
}

function fateOfOld(path: string, use: Use | undefined, copy: string | undefined): Fate {
  if (use?.appended && !use.wrote) return "appended to";
  if (use?.readFirst) return "read and overwritten";
  if (use?.wrote || (copy && ifPossible(() => haveSameBytes(path, copy)))) return "replaced";
  const hasGrown = copy && statsOf(copy)?.size && ifPossible(() => beginsWith(path, copy));
  return hasGrown ? "appended to" : "unexplained";
}

export function footprintOf(
  before: Before,
  after: Survey,
  recording: Recording,
  words: readonly string[],
): Footprint {
  const { cwd, startMs } = before;
  const uses = usesIn(recording);
  const isHeld = heldByOthers();
  const footprint: Footprint = new Map();
  const isNew = (path: string): boolean =>
    before.listed.has(dirname(path))
      ? !before.entries.has(path)
      : !isWithin(cwd, path) && (statsOf(path)?.birthtimeMs ?? 0) >= startMs;

  const texts = recording.sources.map(({ text }) => text);
  const named = [...new Set([...words, ...distantPaths(texts, cwd)])]
    .filter((path) => !isWithin(path, cwd) && !isWithin(cwd, path))
    .flatMap(beginningWith)
    .map(realPath);
  const seen = [...before.entries.keys(), ...after.entries.keys()];
  for (const path of new Set([...seen, ...uses.keys(), ...named])) {
    if (isIncidental(path, cwd)) continue;
    const [old, now, use] = [before.entries.get(path), statsOf(path), uses.get(path)];
    if (!now) {
      const mayHaveExisted = !before.listed.has(dirname(path)) && use?.removed && use.existed;
      if (old || (mayHaveExisted && !path.includes("/pymp-"))) footprint.set(path, "deleted");
    } else if (!old && (isNew(path) || (use?.existed === false && now.mtimeMs >= startMs))) {
      let top = path;
      while (isNew(dirname(top))) top = dirname(top);
      footprint.set(top, "made").set(path, "made");
    } else if (now.isFile() && (old ? !isUnchanged(old, now) : now.mtimeMs >= startMs)) {
      if (use?.wrote || use?.appended || !isHeld(path, now))
        footprint.set(path, fateOfOld(path, use, before.copies.get(path)));
    }
  }
  return footprint;
}
