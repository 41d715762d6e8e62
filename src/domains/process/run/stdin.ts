/** whyslow's own standard input, kept so that every run can read it from the start. */
import { createWriteStream, fstatSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { formatBytes } from "../../../report/format";
import { errorMessage, InputError } from "../../../report/input-error";

const MAX_BYTES = 2 ** 30;
/** ssh and srun hold a pipe open and never write to it, so its first byte is not awaited for ever. */
const PATIENCE_MS = 1000;

export interface KeptInput {
  /** Absent if there is no input. */
  path?: string;
  /** Returns whether input came after all, too late to be passed on. */
  close(): boolean;
}

/** Whether the stream has data or has ended in time. */
function isReady(stream: NodeJS.ReadStream): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, false).unref();
    stream.once("readable", () => resolve(true)).once("error", () => resolve(false));
  });
}

async function* bounded(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > MAX_BYTES)
      throw new Error(`it is over ${formatBytes(MAX_BYTES)}, the limit for a pipe`);
    yield chunk;
  }
}

export async function keepInput(interrupt: AbortSignal): Promise<KeptInput> {
  const stats = fstatSync(0);
  if (stats.isCharacterDevice()) return { close: () => false };
  // Only on Linux does opening this start at the beginning again.
  if (stats.isFile() && process.platform === "linux")
    return { path: "/proc/self/fd/0", close: () => false };

  const { stdin } = process;
  if (!(await isReady(stdin)) || stdin.readableLength === 0) {
    return {
      close() {
        const isLate = stdin.readableLength > 0;
        stdin.destroy();
        return isLate;
      },
    };
  }
  const folder = mkdtempSync(join(tmpdir(), "whyslow-"));
  const path = join(folder, "input");
  const close = (): false => (rmSync(folder, { recursive: true, force: true }), false);
  try {
    await pipeline(stdin, bounded, createWriteStream(path), { signal: interrupt });
  } catch (error) {
    close();
    if (interrupt.aborted) return { close };
    throw new InputError(
      `Standard input cannot be kept for each run: ${errorMessage(error)}. Give it as a file.`,
    );
  }
  return { path, close };
}
