/** What Slurm's variables say of the cores that this process may use on this machine. */
type Env = Record<string, string | undefined>;

/** Steps from this number up are not srun's: the batch script, or salloc's shell on a node. */
const FIRST_SPECIAL_STEP = 0xfffffff0;

/** One node's entry in a list such as 72(x2),36. */
function countOnNode(list = "", node = "0"): number {
  let left = Number(node);
  for (const [, count, times = "1"] of list.matchAll(/(\d+)(?:\(x(\d+)\))?/g))
    if ((left -= Number(times)) < 0) return Number(count);
  return NaN;
}

/** Plain salloc starts its shell on the login node, with the job's variables but none of a node's. */
export function isInsideJob(env: Env, host: string): boolean {
  if (!(env.SLURM_JOB_ID ?? env.SLURM_JOBID)) return false;
  if (env.SLURMD_NODENAME ?? env.SLURM_CPUS_ON_NODE) return true;
  const nodes = env.SLURM_JOB_NODELIST ?? env.SLURM_NODELIST;
  return nodes ? nodes === host.split(".")[0] : !env.SLURM_JOB_CPUS_PER_NODE;
}

/** A script or a shell has the cores of all the node's tasks; one task of srun has its share. NaN if unknown. */
export function slurmCores(env: Env): number {
  const node = env.SLURM_NODEID;
  const perTask = Number(env.SLURM_CPUS_PER_TASK);
  const onNode = Number(env.SLURM_CPUS_ON_NODE ?? countOnNode(env.SLURM_JOB_CPUS_PER_NODE, node));
  const isOneNode = Number(env.SLURM_JOB_NUM_NODES ?? env.SLURM_NNODES ?? 1) === 1;
  const tasks =
    countOnNode(env.SLURM_STEP_TASKS_PER_NODE ?? env.SLURM_TASKS_PER_NODE, node) ||
    (isOneNode && Number(env.SLURM_NTASKS)) ||
    1;
  const isTask = Number(env.SLURM_STEP_ID) < FIRST_SPECIAL_STEP && !env.SLURM_PTY_PORT;
  if (isTask) return perTask || Math.max(1, Math.floor(onNode / tasks));
  // Slurm rounds a request up to whole cores, so the node's count may hold a spare thread.
  return Math.min(perTask * tasks || onNode, onNode || Infinity);
}
