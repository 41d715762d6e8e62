/**
 * Node overlaps four reads unless UV_THREADPOOL_SIZE says otherwise, and has read that variable before
 * any module runs. So on slow storage the command starts itself again with more.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** False if it could not start. Otherwise this process ends as the new one did. */
export async function rerunWithThreads(threads: number): Promise<boolean> {
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    stdio: "inherit",
    env: { ...process.env, UV_THREADPOOL_SIZE: String(threads) },
  });
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  const hasRun = await once(child, "exit").then(
    () => true,
    () => false,
  );
  for (const signal of SIGNALS) process.off(signal, forward);
  if (child.signalCode) process.kill(process.pid, child.signalCode);
  if (hasRun) process.exitCode = child.exitCode ?? 1;
  return hasRun;
}
