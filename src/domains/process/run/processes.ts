/** The state of a running command and of all the processes that it has started. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { explicitSeconds } from "../../timings/duration";
import { readIfThere, TICKS_PER_SECOND } from "./cpus";

export interface ProcessState {
  pid: number;
  /** Its own, and that of the children that it has waited for. */
  cpuSeconds: number;
  reapedSeconds: number;
  /** With pages that it shares divided among the sharers, where the system tells. */
  bytes: number;
  peakBytes: number;
  readyThreads: number;
}

/** Each call reads their state anew. Parents come before their children. */
export type ListProcesses = () => ProcessState[];

export const HAS_PROC = existsSync("/proc/self/stat");

function listIfThere(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function allPids(): number[] {
  return listIfThere("/proc").map(Number).filter(Number.isInteger);
}

/** From the third field on: the second is the program's name, which may hold anything. */
export function statFields(path: string): string[] {
  const text = readIfThere(`${path}/stat`);
  return text === "" ? [] : text.slice(text.lastIndexOf(")") + 2).split(" ");
}

function secondsAt(fields: readonly string[], user: number): number {
  return (Number(fields[user]) + Number(fields[user + 1])) / TICKS_PER_SECOND;
}

/** CPU time of all this process's children that have ended, and of those that they waited for. */
export function reapedSeconds(): number | undefined {
  return HAS_PROC ? secondsAt(statFields("/proc/self"), 13) : undefined;
}

function bytesOf(text: string, name: string): number {
  return 1024 * Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(text)?.[1] ?? 0);
}

function stateOf(pid: number, fields: readonly string[], isAlone: boolean): ProcessState {
  const status = readIfThere(`/proc/${pid}/status`);
  const proportional = isAlone ? 0 : bytesOf(readIfThere(`/proc/${pid}/smaps_rollup`), "Pss");
  const threads = listIfThere(`/proc/${pid}/task`);
  return {
    pid,
    cpuSeconds: secondsAt(fields, 11),
    reapedSeconds: secondsAt(fields, 13),
    bytes: proportional || bytesOf(status, "VmRSS"),
    peakBytes: bytesOf(status, "VmHWM"),
    readyThreads: threads.filter((id) => statFields(`/proc/${pid}/task/${id}`)[0] === "R").length,
  };
}

/** The command leads a session. What leaves that session is still known by its parent. */
function treeInProc(root: number): ListProcesses {
  let unrelated = new Set<number>();
  let members = new Set([root]);
  return () => {
    const pids = allPids();
    const found = new Map<number, string[]>();
    for (const pid of pids.filter((each) => !unrelated.has(each))) {
      const fields = statFields(`/proc/${pid}`);
      const [parent, session] = [Number(fields[1]), Number(fields[3])];
      const belongs =
        members.has(pid) || session === root || members.has(parent) || found.has(parent);
      if (belongs && fields.length > 0) found.set(pid, fields);
    }
    members = new Set(found.keys());
    unrelated = new Set(pids.filter((pid) => !members.has(pid)));
    return [...found].map(([pid, fields]) => stateOf(pid, fields, found.size === 1));
  };
}

/** The rows of `ps -o pid=,ppid=,pgid=,rss=,time=,state=` that belong to `root`. */
export function parsePs(listing: string, root: number): ProcessState[] {
  const members = new Set<number>();
  return listing.split("\n").flatMap((line) => {
    const [pid, parent, group, kilobytes, time, state] = line.trim().split(/\s+/);
    if (state === undefined || (Number(group) !== root && !members.has(Number(parent)))) return [];
    members.add(Number(pid));
    const bytes = 1024 * Number(kilobytes);
    const cpuSeconds = explicitSeconds(time) ?? 0;
    const readyThreads = Number(state.startsWith("R"));
    return [
      { pid: Number(pid), cpuSeconds, reapedSeconds: 0, bytes, peakBytes: bytes, readyThreads },
    ];
  });
}

function treeFromPs(root: number): ListProcesses {
  const columns = ["pid=", "ppid=", "pgid=", "rss=", "time=", "state="];
  const args = ["-A", ...columns.flatMap((column) => ["-o", column])];
  return () => parsePs(spawnSync("ps", args, { encoding: "utf8" }).stdout ?? "", root);
}

export function processTree(root: number): ListProcesses {
  if (process.platform === "win32") return () => [];
  return HAS_PROC ? treeInProc(root) : treeFromPs(root);
}
