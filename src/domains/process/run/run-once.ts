import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { sum } from "../../../analysis/statistics";
import { errorMessage } from "../../../report/input-error";
import { busySeconds } from "./cpus";
import type { Launch } from "./launch";
import { Output } from "./output";
import { reapedSeconds } from "./processes";
import { Watcher, type Usage } from "./watcher";

export interface Sample extends Usage {
  seconds: number;
  othersSeconds?: number;
  timings: Map<string, number>;
}

export interface Outcome {
  /** Null unless the command ended with status 0, by itself. */
  sample: Sample | null;
  /** How it ended, to follow "it". */
  ending: string;
  lastLines: string[];
}

const GRACE_MS = 2000;
const HAS_GROUPS = process.platform !== "win32";

/** Whether there was such a process, or with a negative number such a group. */
function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** SIGTERM, then after a while SIGKILL. `strays` lists what may have left the process group. */
async function endTree(root: number, strays: () => number[]): Promise<void> {
  const sendAll = (signal: NodeJS.Signals | 0): boolean =>
    [...strays(), HAS_GROUPS ? -root : root].filter((pid) => send(pid, signal)).length > 0;
  const deadline = performance.now() + GRACE_MS;
  if (!sendAll("SIGTERM")) return;
  while (sendAll(0) && performance.now() < deadline) await pause(20);
  sendAll("SIGKILL");
}

function busyOn(cpus: readonly number[]): number {
  const busy = busySeconds();
  return sum(cpus.map((cpu) => busy.get(cpu) ?? 0));
}

function capture(child: ChildProcess, wantsTimings: boolean): Output[] {
  return [child.stdout, child.stderr].map((stream) => {
    const output = new Output(wantsTimings);
    stream?.setEncoding("utf8").on("data", (text: string) => output.add(text));
    return output;
  });
}

function endingOf(status: number | null, signal: string | null): string {
  if (signal === null) return `ended with status ${status}`;
  return `was killed by ${signal}${signal === "SIGKILL" ? ", as when memory runs out" : ""}`;
}

/** Runs in a session of its own, so that Ctrl-C reaches whyslow alone, which ends the whole tree. */
export async function runOnce(
  { argv: [program, ...args], env, cpus }: Launch,
  wantsTimings: boolean,
  interrupt: AbortSignal,
): Promise<Outcome> {
  if (interrupt.aborted) return { sample: null, ending: "was not started", lastLines: [] };
  const [reapedBefore, busyBefore] = [reapedSeconds(), busyOn(cpus)];
  const start = performance.now();
  const child = spawn(program, args, {
    env,
    stdio: ["ignore", "pipe", "pipe"],
    detached: HAS_GROUPS,
  });
  const { pid } = child;
  if (pid === undefined) {
    const [error] = await once(child, "error");
    return { sample: null, ending: `could not be started (${errorMessage(error)})`, lastLines: [] };
  }
  const outputs = capture(child, wantsTimings);
  const closed = once(child, "close");
  const watcher = new Watcher(pid);
  let ended: Promise<void> | undefined;
  const stop = (): void => void (ended = endTree(pid, () => watcher.pids()));
  interrupt.addEventListener("abort", stop);

  const [status, signal] = await once(child, "exit");
  const seconds = (performance.now() - start) / 1000;
  const [reapedAfter = 0, busyAfter] = [reapedSeconds(), busyOn(cpus)];
  const usage = watcher.stop();
  interrupt.removeEventListener("abort", stop);
  // What it left running in the background would slow the next run.
  await (ended ?? endTree(pid, () => []));
  // A daemon of its making may hold the pipes open for ever.
  await Promise.race([closed, pause(GRACE_MS, null, { ref: false })]);
  child.stdout?.destroy();
  child.stderr?.destroy();
  for (const output of outputs) output.add("\n");

  const [stdout, stderr] = outputs.map((output) => output.lastLines());
  const ending = endingOf(status, signal);
  if (status !== 0 || ended)
    return { sample: null, ending, lastLines: stderr.length > 0 ? stderr : stdout };
  // The kernel's count is exact, but misses workers that nobody waited for.
  const cpuSeconds =
    reapedBefore === undefined
      ? usage.cpuSeconds
      : Math.max(reapedAfter - reapedBefore, usage.cpuSeconds ?? 0);
  const othersSeconds =
    cpus.length > 0 ? Math.max(0, busyAfter - busyBefore - (cpuSeconds ?? 0)) : undefined;
  const timings = new Map(outputs.flatMap((output) => [...output.timings]));
  const sample = { ...usage, seconds, cpuSeconds, othersSeconds, timings };
  return { sample, ending, lastLines: [...stdout, ...stderr] };
}
