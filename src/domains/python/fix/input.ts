/** whyslow's standard input, which the first run reads as it comes and each trial reads again. */
import { spawn, spawnSync } from "node:child_process";
import { fstatSync } from "node:fs";
import { join } from "node:path";

export interface SharedInput {
  /** What each is to open. Without one, the first run inherits and a trial reads nothing. */
  first?: string;
  trials?: string;
  /** Once the first run has ended. */
  stop(): void;
}

/** A pipe is not read to its end beforehand: it may be slow, or stay open for ever. */
export function shareInput(scratch: string): SharedInput {
  const stats = fstatSync(0);
  if (stats.isCharacterDevice()) return { stop() {} };
  // Only on Linux does opening this start at the beginning again.
  if (stats.isFile() && process.platform === "linux")
    return { trials: `/proc/${process.pid}/fd/0`, stop() {} };
  const [first, trials] = [join(scratch, "pipe"), join(scratch, "input")];
  if (spawnSync("mkfifo", [first]).status !== 0) return { stop() {} };
  const tee = spawn("sh", ["-c", ': > "$1"; exec tee "$1" > "$2"', "sh", trials, first], {
    stdio: ["inherit", "ignore", "ignore"],
  });
  return { first, trials, stop: () => void tee.kill() };
}
