import { expect, test } from "vitest";
import { allottedCores } from "./cores";

function machine(env: object, files: Record<string, string> = {}, available = 64) {
  return {
    env: { PATH: "/bin", ...env },
    hardware: 64,
    available,
    read: (path: string) => files[path] ?? null,
    exists: (path: string) => path in files,
  };
}

const SLURM = { "/bin/sbatch": "" };
const VERSION_2 = {
  "/proc/self/cgroup": "0::/a/b\n",
  "/sys/fs/cgroup/a/b/cpu.max": "max 100000",
  "/sys/fs/cgroup/a/cpu.max": "350000 100000",
};
const VERSION_1 = {
  "/proc/self/cgroup": "5:cpuset:/x\n4:cpu,cpuacct:/x\n",
  "/sys/fs/cgroup/cpu,cpuacct/x/cpu.cfs_quota_us": "50000\n",
  "/sys/fs/cgroup/cpu,cpuacct/x/cpu.cfs_period_us": "100000\n",
};

test.each([
  ["a workstation", machine({}), 64],
  ["taskset", machine({}, {}, 6), 6],
  ["a Slurm job", machine({ SLURM_JOB_ID: "9", SLURM_CPUS_PER_TASK: "8" }, SLURM), 8],
  ["a login node", machine({}, SLURM), 2],
  ["a parent's quota in cgroup version 2", machine({}, VERSION_2), 3],
  ["half a core in cgroup version 1", machine({}, VERSION_1), 1],
])("%s", (_, surroundings, cores) => {
  expect(allottedCores(false, surroundings).cores).toBe(cores);
});

test("on a login node the user may ask for more", () => {
  expect(allottedCores(true, machine({}, SLURM)).cores).toBe(64);
});
