/** Runs a command as the shell would have: on our terminal, in our process group, with our signals. */
import { spawn, type ChildProcess, type StdioOptions } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { quote } from "../../../report/format";
import { errorMessage, InputError } from "../../../report/input-error";
import { endTree, HAS_GROUPS, livingOf, RUN_MARK } from "./leftovers";
import { reapedSeconds } from "./processes";
import { Watcher } from "./watcher";

export interface Attached {
  env: NodeJS.ProcessEnv;
  stdio: StdioOptions;
  cwd?: string;
  /** Ends it and its children after this long. */
  seconds?: number;
  onStart?(child: ChildProcess): void;
}

export interface Ending {
  wall: number;
  cpu: number | null;
  peakBytes: number | null;
  exitCode: number | null;
  signal?: string;
  limited: boolean;
}

const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;
const WITNESS_MS = 50;

/**
 * Ctrl-C and Slurm signal the whole group, and `kill` only us. A second copy could cut the program's
 * clean-up short, so an idle process stands beside it: a signal that ends that one is not passed on.
 */
function forwardSignals(child: ChildProcess): () => void {
  const idle = (): ChildProcess =>
    spawn("cat", { stdio: ["pipe", "ignore", "ignore"] }).on("error", () => {});
  let witness = idle();
  let isOver = false;
  async function forward(signal: NodeJS.Signals): Promise<void> {
    await pause(WITNESS_MS);
    if (witness.signalCode === null) child.kill(signal);
    else if (!isOver) witness = idle();
  }
  const signals = HAS_GROUPS ? FORWARDED : FORWARDED.slice(0, 1);
  for (const signal of signals) process.on(signal, forward);
  return () => {
    isOver = true;
    witness.stdin?.end();
    // The program can end before the same signal has reached us.
    setTimeout(
      () => signals.forEach((signal) => process.off(signal, forward)),
      4 * WITNESS_MS,
    ).unref();
  };
}

export async function runAttached(
  [program, ...args]: readonly string[],
  { seconds, onStart, ...options }: Attached,
): Promise<Ending> {
  const reapedBefore = reapedSeconds();
  const started = performance.now();
  const mark = randomUUID();
  const child = spawn(program, args, { ...options, env: { ...options.env, [RUN_MARK]: mark } });
  const { pid } = child;
  if (pid === undefined) {
    const [error] = await once(child, "error");
    throw new InputError(`${quote(program)} could not be started (${errorMessage(error)}).`);
  }
  onStart?.(child);
  const stopForwarding = forwardSignals(child);
  const watcher = new Watcher(pid);
  let ended: Promise<void> | undefined;
  const end = (): Promise<void> => endTree(pid, () => livingOf(pid, mark, watcher.pids()));
  const limit = seconds && setTimeout(() => (ended = end()), seconds * 1000);

  const [exitCode, signal] = await once(child, "exit");
  const wall = (performance.now() - started) / 1000;
  const reaped = reapedBefore === undefined ? 0 : (reapedSeconds() ?? 0) - reapedBefore;
  const { cpuSeconds = 0, peakBytes = null } = watcher.stop();
  clearTimeout(limit);
  await ended;
  stopForwarding();
  const cpu = Math.max(reaped, cpuSeconds);
  return {
    wall,
    cpu,
    peakBytes,
    exitCode,
    signal: signal ?? undefined,
    limited: ended !== undefined,
  };
}
