/** How a command is told its cores, and held to them. */
import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { quote } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import { allowedCpus, busySeconds, type Cpu } from "./cpus";

/** For a caller that needs more of a run than its Outcome. */
interface Observer {
  started(pid: number): void;
  printed(stream: "stdout" | "stderr", text: string): void;
  /** The most memory that its processes have held so far. */
  measured(peakBytes: number): void;
}

export interface Launch {
  cwd?: string;
  observer?: Observer;
  argv: string[];
  env: NodeJS.ProcessEnv;
  /** Those that it is held to; none where the system cannot. */
  cpus: number[];
  /** How many it was told to use. By default it is taken to use the whole machine. */
  cores?: number;
  /** The file to give it as standard input. */
  input?: string;
}

const THREAD_VARIABLES = [
  "OMP_NUM_THREADS",
  "OPENBLAS_NUM_THREADS",
  "MKL_NUM_THREADS",
  "BLIS_NUM_THREADS",
  "VECLIB_MAXIMUM_THREADS",
  "NUMBA_NUM_THREADS",
  "NUMEXPR_NUM_THREADS",
  "JULIA_NUM_THREADS",
  "RAYON_NUM_THREADS",
  "STAN_NUM_THREADS",
  "PYTHON_CPU_COUNT",
];

const LOAD_CHECK_MS = 100;

/** The CPUs to hold runs to, in the order to take them. None without a working `taskset`. */
export async function cpusToPin(allotted: number): Promise<Cpu[]> {
  const before = busySeconds();
  if (before.size === 0) return [];
  await pause(LOAD_CHECK_MS);
  const after = busySeconds();
  const isBusy = (cpu: number): boolean =>
    (after.get(cpu) ?? 0) - (before.get(cpu) ?? 0) > LOAD_CHECK_MS / 2000;
  const cpus = allowedCpus(isBusy).slice(0, allotted);
  const works =
    cpus.length > 0 && spawnSync("taskset", ["-c", `${cpus[0].id}`, "taskset", "-V"]).status === 0;
  return works ? cpus : [];
}

/**
 * Scripts size their pools by Slurm's cores a task, so where that is set it follows the sweep, in each
 * of its spellings: srun refuses to start if they disagree. With several tasks, it is not the whole.
 */
function slurmVariables(cores: number): NodeJS.ProcessEnv {
  const { SLURM_CPUS_PER_TASK, SRUN_CPUS_PER_TASK, SLURM_TRES_PER_TASK, SLURM_NTASKS } =
    process.env;
  if (Number(SLURM_NTASKS) > 1) return {};
  return {
    SLURM_CPUS_PER_TASK: SLURM_CPUS_PER_TASK && String(cores),
    SRUN_CPUS_PER_TASK: SRUN_CPUS_PER_TASK && String(cores),
    SLURM_TRES_PER_TASK: SLURM_TRES_PER_TASK?.replace(/(?<=(?:^|,)cpu[:=])\d+/, String(cores)),
  };
}

export function launchOn(cores: number, argv: readonly string[], pinned: readonly Cpu[]): Launch {
  const threads = THREAD_VARIABLES.map((name) => [name, String(cores)]);
  const cpus = pinned.slice(0, cores).map(({ id }) => id);
  const filled = argv.map((word) => word.replaceAll("{cores}", String(cores)));
  return {
    argv: cpus.length > 0 ? ["taskset", "-c", cpus.join(","), ...filled] : filled,
    env: { ...process.env, ...Object.fromEntries(threads), ...slurmVariables(cores) },
    cpus,
    cores,
  };
}

function isFile(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function adviceOn(program: string): string {
  if (/^\w+=/.test(program)) return "No shell is in between: put env before it to set a variable.";
  if (/\s/.test(program))
    return "No shell is in between: leave out the quotes, or use bash -c '…'.";
  if (["module", "ml", "source", "cd", "export", "conda"].includes(program))
    return "It needs a shell: use bash -lc 'module load …; python …'.";
  if (isFile(program, constants.X_OK)) return `Write ./${program} for the one in this folder.`;
  if (isFile(program, constants.R_OK))
    return "The file is not executable: name its interpreter first, as in python script.py.";
  return "There is no such program.";
}

/** Before any run, so that a slip in the last command does not waste the time of the first. */
export function checkRunnable([program]: readonly string[]): void {
  if (process.platform === "win32" || program.includes("{cores}")) return;
  const folders = program.includes("/") ? [""] : (process.env.PATH ?? "").split(delimiter);
  if (!folders.some((folder) => isFile(join(folder, program), constants.X_OK)))
    throw new InputError(`${quote(program)} cannot be run. ${adviceOn(program)}`);
}
