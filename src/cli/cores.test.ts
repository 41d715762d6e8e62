import { expect, test } from "vitest";
import { allottedCores } from "./cores";

function machine(env: object, files: Record<string, string> = {}, available = 64) {
  return {
    env: { PATH: "/bin", ...env },
    host: "login1.example.org",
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

const job = (variables: Record<string, string>) => {
  const named = Object.entries(variables).map(([name, value]) => [`SLURM_${name}`, value]);
  return machine({ SLURM_JOB_ID: "9", ...Object.fromEntries(named) }, SLURM);
};
const FOUR_BY_TWO = { CPUS_ON_NODE: "8", TASKS_PER_NODE: "4", CPUS_PER_TASK: "2" };
const SALLOC = { JOB_NODELIST: "n[1-2]", JOB_CPUS_PER_NODE: "16(x2)", CPUS_PER_TASK: "16" };

test.each([
  ["a script under --ntasks", job({ CPUS_ON_NODE: "6", TASKS_PER_NODE: "6" }), 6],
  ["a script under --ntasks and --cpus-per-task", job(FOUR_BY_TWO), 8],
  ["a script on the first of two nodes", job({ ...FOUR_BY_TWO, NTASKS: "8", NNODES: "2" }), 8],
  ["a spare hardware thread", job({ CPUS_ON_NODE: "4", CPUS_PER_TASK: "3" }), 3],
  ["one task of srun", job({ ...FOUR_BY_TWO, STEP_ID: "0" }), 2],
  [
    "one on the third node",
    job({ CPUS_ON_NODE: "6", STEP_TASKS_PER_NODE: "6(x2),3", NODEID: "2", STEP_ID: "1" }),
    2,
  ],
  ["salloc's shell on a node", job({ ...FOUR_BY_TWO, STEP_ID: "4294967290" }), 8],
  ["salloc's shell on the login node", job(SALLOC), 2],
  ["salloc of the machine itself", job({ JOB_NODELIST: "login1", JOB_CPUS_PER_NODE: "5" }), 5],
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
