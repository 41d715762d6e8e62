/** How many cores this process may use, which on a cluster is far fewer than the machine has. */
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, cpus, hostname } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Machine } from "../report/schema";
import { isInsideJob, slurmCores } from "./slurm/allotment";

const LOGIN_NODE_CORES = 2;

export type Allotment = Pick<Machine, "cores" | "coresFrom">;

export interface Surroundings {
  env: Record<string, string | undefined>;
  host: string;
  /** Cores in the machine, and those that the process's affinity allows. */
  hardware: number;
  available: number;
  /** A file's text, or null if there is none. */
  read(path: string): string | null;
  exists(path: string): boolean;
}

function here(): Surroundings {
  return {
    env: process.env,
    host: hostname(),
    hardware: cpus().length,
    available: availableParallelism(),
    exists: existsSync,
    read(path) {
      try {
        return readFileSync(path, "utf8");
      } catch {
        return null;
      }
    },
  };
}

/** The tightest CPU quota on the process's cgroup or any above it, in version 2 or 1. */
function cgroupCores({ read }: Surroundings): number {
  let cores = Infinity;
  const groups = (read("/proc/self/cgroup") ?? "").matchAll(
    /^\d+:((?:\w+,)*cpu(?:,\w+)*|):(\/.*)$/gm,
  );
  for (const [, controllers, own] of groups) {
    for (let group = own, above = ""; group !== above; above = group, group = dirname(group)) {
      const folder = join("/sys/fs/cgroup", controllers, group);
      const limits = controllers
        ? `${read(join(folder, "cpu.cfs_quota_us"))} ${read(join(folder, "cpu.cfs_period_us"))}`
        : String(read(join(folder, "cpu.max")));
      const [quota, period] = limits.split(/\s+/).map(Number);
      if (quota > 0 && period > 0) cores = Math.min(cores, Math.max(1, Math.floor(quota / period)));
    }
  }
  return cores;
}

/** `told` is whether the user chose a number of workers, which lifts the courtesy of a login node. */
export function allottedCores(told: boolean, surroundings = here()): Allotment {
  const { env, host, hardware, available, exists } = surroundings;
  const folders = (env.PATH ?? "").split(delimiter);
  const inJob = isInsideJob(env, host);
  const isBesideJob = !inJob && Boolean(env.SLURM_JOB_ID ?? env.SLURM_JOBID);
  const isLoginNode =
    isBesideJob || (!inJob && folders.some((folder) => exists(join(folder, "sbatch"))));
  const limits: Allotment[] = [
    { cores: isBesideJob ? Infinity : slurmCores(env), coresFrom: "allotted by Slurm" },
    { cores: hardware, coresFrom: "all that the machine has" },
    { cores: cgroupCores(surroundings), coresFrom: "the cgroup's quota" },
    { cores: available, coresFrom: "allowed by the CPU affinity" },
    {
      cores: isLoginNode && !told ? LOGIN_NODE_CORES : Infinity,
      coresFrom: "kept low on a login node",
    },
  ];
  return limits
    .filter(({ cores }) => Number.isInteger(cores) && cores > 0)
    .reduce((tightest, limit) => (limit.cores < tightest.cores ? limit : tightest));
}
