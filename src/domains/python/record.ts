/** Runs a command with the recorder in every Python that it starts. Node only. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir, type } from "node:os";
import { basename, delimiter, join } from "node:path";
import { runAttached, type Attached, type Ending } from "../process/run";
import { RECORDING_VERSION, recordingSchema, type Recording } from "./recording";

/** What `gather` needs, while the program runs. */
export interface SoFar {
  folder: string;
  run: Omit<Recording["run"], "dropped">;
}

export interface RecordOptions extends Pick<Attached, "stdio" | "cwd" | "onStart"> {
  /** The folder that holds sitecustomize.py. */
  recorder: string;
  cores: number;
  env?: NodeJS.ProcessEnv;
  /** Ends the program after this many seconds. */
  seconds?: number;
  /** Called about twice a second. It must be quick, or the program's end is seen late. */
  onProgress?(soFar: SoFar): void;
}

const MOST_BYTES = 100e6;
const PROGRESS_MS = 500;
/** For each process to save what it has, once the time is up. */
const SAVING_SECONDS = 0.15;

/** A job's other nodes share the working directory, and not /tmp. */
function snapshotFolder(cwd: string): string {
  const isSpread = (process.env.SLURM_JOB_NUM_NODES ?? "1") !== "1";
  return mkdtempSync(join(isSpread ? cwd : tmpdir(), ".whyslow-"));
}

/** The environment in which any Python records itself into `folder`. */
export function recordingEnv(
  env: NodeJS.ProcessEnv,
  { recorder, folder, root }: Record<"recorder" | "folder" | "root", string>,
): NodeJS.ProcessEnv {
  const PYTHONPATH = [recorder, env.PYTHONPATH].filter(Boolean).join(delimiter);
  return { ...env, PYTHONPATH, WHYSLOW_RECORDING: folder, WHYSLOW_ROOT: root };
}

/** Joins the processes' snapshots, as recorder/whyslow/gather.py does where there is no Node. */
export function gather(folder: string, run: SoFar["run"]): Recording {
  const read = (suffix: string): string[] =>
    readdirSync(folder)
      .filter((name) => name.endsWith(suffix))
      .map((name) => readFileSync(join(folder, name), "utf8"));
  const cpuOf = (text: string): number => Number(/"cpu":([\d.e-]+)/.exec(text)?.[1]);
  const all = read(".process").toSorted((a, b) => cpuOf(b) - cpuOf(a));
  let bytes = 0;
  const kept = all.filter((text) => (bytes += text.length) <= MOST_BYTES);
  return recordingSchema.parse({
    whyslowRecording: RECORDING_VERSION,
    run: { ...run, dropped: all.length - kept.length },
    sources: read(".source").map((text) => JSON.parse(text)),
    processes: kept.map((text) => JSON.parse(text)),
  });
}

export async function recordCommand(
  argv: readonly string[],
  { recorder, cores, env = process.env, seconds, onProgress, ...attached }: RecordOptions,
): Promise<Recording> {
  const root = attached.cwd ?? process.cwd();
  const folder = snapshotFolder(root);
  const start = Date.now() / 1000;
  const runOf = (ending: Ending): SoFar["run"] => ({
    program: basename(argv[0]),
    start,
    cores,
    system: type(),
    ...ending,
  });
  const soFar = { cpu: null, peakBytes: null, exitCode: null, limited: false };
  const timer =
    onProgress &&
    setInterval(
      () => onProgress({ folder, run: runOf({ ...soFar, wall: Date.now() / 1000 - start }) }),
      PROGRESS_MS,
    );
  try {
    const ending = await runAttached(argv, {
      ...attached,
      env: {
        ...recordingEnv(env, { recorder, folder, root }),
        ...(seconds && { WHYSLOW_DEADLINE: String(start + seconds) }),
      },
      seconds: seconds && seconds + SAVING_SECONDS,
    });
    return gather(folder, runOf(ending));
  } finally {
    clearInterval(timer);
    // A helper process may outlive the program by a moment, and save once more.
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
