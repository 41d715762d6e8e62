import { spawn, type ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { errorMessage } from "../../../report/input-error";
import { busyOn } from "./cpus";
import type { Launch } from "./launch";
import {
  endLeftovers,
  endTree,
  GRACE_MS,
  HAS_GROUPS,
  livingOf,
  RUN_MARK,
  type Living,
} from "./leftovers";
import { Output, type Printed } from "./output";
import { HAS_PROC, reapedSeconds } from "./processes";
import { childSeconds, underTimes } from "./shell-times";
import { Watcher, type Usage } from "./watcher";

export interface Sample extends Usage {
  seconds: number;
  othersSeconds?: number;
  timings: Map<string, number>;
  /** The names of the processes that it left running, which were ended. */
  leftovers: string[];
}

export interface Outcome {
  /** Null unless the command ended with status 0, by itself. */
  sample: Sample | null;
  /** How it ended, to follow "it". */
  ending: string;
  lastLines: string[];
  /** The standard output of a run that gave a sample. */
  printed?: Printed;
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

/** In a session of its own, so that Ctrl-C reaches whyslow alone, which ends the whole tree. */
function start({ argv, env, cwd, input }: Launch, mark: string): ChildProcess {
  const needsShell = HAS_GROUPS && !HAS_PROC;
  const [program, ...args] = needsShell ? underTimes(argv) : argv;
  const stdin = input === undefined ? "ignore" : openSync(input, "r");
  try {
    return spawn(program, args, {
      cwd,
      env: { ...env, [RUN_MARK]: mark },
      stdio: [stdin, "pipe", "pipe", needsShell ? "pipe" : "ignore"],
      detached: HAS_GROUPS,
    });
  } finally {
    if (stdin !== "ignore") closeSync(stdin);
  }
}

export async function runOnce(
  launch: Launch,
  wantsTimings: boolean,
  interrupt: AbortSignal,
): Promise<Outcome> {
  if (interrupt.aborted) return { sample: null, ending: "was not started", lastLines: [] };
  const mark = randomUUID();
  const [reapedBefore, busyBefore] = [reapedSeconds(), busyOn(launch.cpus)];
  const started = performance.now();
  const child = start(launch, mark);
  const { pid } = child;
  if (pid === undefined) {
    const [error] = await once(child, "error");
    return { sample: null, ending: `could not be started (${errorMessage(error)})`, lastLines: [] };
  }
  const outputs = capture(child, wantsTimings);
  const { observer } = launch;
  observer?.started(pid);
  for (const stream of ["stdout", "stderr"] as const)
    child[stream]?.on("data", (text: string) => observer?.printed(stream, text));
  let shellTimes = "";
  child.stdio[3]?.on("data", (text) => (shellTimes += text));
  const closed = once(child, "close");
  const watcher = new Watcher(pid, observer?.measured);
  const living = (): Living[] => livingOf(pid, mark, watcher.pids());
  let ended: Promise<void> | undefined;
  const stop = (): void => void (ended = endTree(pid, living));
  interrupt.addEventListener("abort", stop);

  const [status, signal] = await once(child, "exit");
  const seconds = (performance.now() - started) / 1000;
  const [reapedAfter = 0, busyAfter] = [reapedSeconds(), busyOn(launch.cpus)];
  const usage = watcher.stop();
  interrupt.removeEventListener("abort", stop);
  await ended;
  const leftovers = await endLeftovers(pid, living);
  // A daemon that could not be found may hold the pipes open for ever.
  await Promise.race([closed, pause(GRACE_MS, null, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  for (const output of outputs) output.add("\n");

  const [stdout, stderr] = outputs.map((output) => output.lastLines());
  const ending = endingOf(status, signal);
  if (status !== 0 || ended)
    return { sample: null, ending, lastLines: stderr.length > 0 ? stderr : stdout };
  // The kernel's count is exact, but misses workers that nobody waited for.
  const reaped = reapedBefore === undefined ? childSeconds(shellTimes) : reapedAfter - reapedBefore;
  const cpuSeconds = reaped === undefined ? undefined : Math.max(reaped, usage.cpuSeconds ?? 0);
  // A run that is held to no CPUs loses nothing until the others have filled the spare ones.
  const spareSeconds = Math.max(0, busyAfter.count - (launch.cores ?? Infinity)) * seconds;
  const busy = busyAfter.seconds - busyBefore.seconds;
  const othersSeconds =
    cpuSeconds === undefined ? 0 : Math.max(0, busy - cpuSeconds - spareSeconds);
  const timings = new Map(outputs.flatMap((output) => [...output.timings]));
  const sample = { ...usage, seconds, cpuSeconds, othersSeconds, timings, leftovers };
  return { sample, ending, lastLines: [...stdout, ...stderr], printed: outputs[0].printed() };
}
