/** Finding and ending what a run has left behind. */
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { readIfThere } from "./cpus";
import { allPids, HAS_PROC, statFields } from "./processes";

/** Every descendant inherits this variable, even one that leaves the session and loses its parent. */
export const RUN_MARK = "WHYSLOW_RUN";
export const GRACE_MS = 2000;
/** A helper, such as Python's resource tracker, ends a moment after its program. */
const LINGER_MS = 300;

export const HAS_GROUPS = process.platform !== "win32";

export interface Living {
  pid: number;
  name: string;
}

function livingInProc(root: number, mark: string, known: readonly number[]): Living[] {
  const since = Number(statFields("/proc/self")[19]);
  return allPids().flatMap((pid) => {
    const fields = statFields(`/proc/${pid}`);
    if (fields.length === 0 || fields[0] === "Z" || Number(fields[19]) < since) return [];
    const belongs =
      Number(fields[3]) === root ||
      known.includes(pid) ||
      readIfThere(`/proc/${pid}/environ`).includes(`${RUN_MARK}=${mark}\0`);
    return belongs ? [{ pid, name: readIfThere(`/proc/${pid}/comm`).trim() }] : [];
  });
}

function livingFromPs(root: number, known: readonly number[]): Living[] {
  const args = ["-A", ...["pid=", "pgid=", "state=", "comm="].flatMap((column) => ["-o", column])];
  const listing = spawnSync("ps", args, { encoding: "utf8" }).stdout ?? "";
  return [...listing.matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.*)/gm)]
    .filter(([, pid, group]) => Number(group) === root || known.includes(Number(pid)))
    .map(([, pid, , path]) => ({ pid: Number(pid), name: basename(path) }));
}

/** `known` are those that were last seen in the tree of `root`. */
export function livingOf(root: number, mark: string, known: readonly number[]): Living[] {
  if (!HAS_GROUPS) return [];
  return HAS_PROC ? livingInProc(root, mark, known) : livingFromPs(root, known);
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended meanwhile.
  }
}

async function outliving(milliseconds: number, living: () => Living[]): Promise<Living[]> {
  const deadline = performance.now() + milliseconds;
  for (; ; await pause(20)) {
    const left = living();
    if (left.length === 0 || performance.now() > deadline) return left;
  }
}

/** SIGTERM, then after a while SIGKILL. */
export async function endTree(root: number, living: () => Living[]): Promise<void> {
  const sendAll = (signal: NodeJS.Signals): void => {
    for (const { pid } of [...living(), { pid: HAS_GROUPS ? -root : root }]) send(pid, signal);
  };
  sendAll("SIGTERM");
  if ((await outliving(GRACE_MS, living)).length > 0) sendAll("SIGKILL");
}

/** Once the command itself has ended: they would slow the next run. Returns their names. */
export async function endLeftovers(root: number, living: () => Living[]): Promise<string[]> {
  const left = await outliving(LINGER_MS, living);
  if (left.length > 0) await endTree(root, living);
  return left.map(({ name }) => name).filter(Boolean);
}
