/** Rules for Slurm's jobs. They see only the first few, which a short link keeps too. */
import { formatBytes, formatPercent, formatSeconds, plural } from "../../../report/format";
import type { Finding } from "../../../report/schema";
import type { Job } from "../answer";
import { profileRule } from "./common";

/** A shorter job is mostly starting up. */
const LONG_ENOUGH_SECONDS = 120;
const MOST_JOBS = 3;
const MEASURE_IT = "whyslow scale -- COMMAND measures it directly.";

/** Those that its efficiency is a share of. */
function coresOf({ doubt, requested, cores }: Job): number {
  return (doubt === "surplus" ? requested : cores) ?? 1;
}

function isIdle(job: Job): boolean {
  return job.cpuEfficiency !== null && job.cpuEfficiency < (coresOf(job) === 1 ? 0.25 : 0.55);
}

function idleAllocation(job: Job): Finding {
  const { id, elapsed, gpu } = job;
  const [cpu, cores, efficiency] = [job.cpu ?? 0, coresOf(job), job.cpuEfficiency ?? 0];
  const used = cpu / elapsed;
  const needed = Math.max(1, Math.ceil(used - 0.1));
  const cause = gpu
    ? "It had a GPU, which may have been doing the work."
    : used < 0.5
      ? "It mostly waited: likely for storage, the network or a person."
      : used < 1.1
        ? "That is one core's worth, so the program is likely single-threaded."
        : "Likely a part of it is serial, or it starts fewer threads than it has cores.";
  return {
    rule: "idle-allocation",
    severity: gpu ? "info" : efficiency < 0.25 ? "high" : "medium",
    title: `Job ${id} held ${plural(cores, "core")} for ${formatSeconds(elapsed)} and used ${formatPercent(efficiency)} of that`,
    evidence: `It computed for ${formatSeconds(cpu)}, an average of ${used.toPrecision(2)} cores. ${cause} More cores would not help${used < 0.5 ? ", nor would a compiler" : ""}. Asking for less does not make it faster, but saves up to ${formatPercent(1 - efficiency)} of the core time and shortens the wait in the queue. Slurm can miss the time of processes that were killed or started outside srun: ${MEASURE_IT}`,
    fix:
      needed < cores
        ? `Ask for ${plural(needed, "core")} in all, and check that the job takes no longer.`
        : "Find what it waits for with a profiler that samples wall time, such as py-spy --idle, and end interactive jobs when you leave them.",
  };
}

function unknownTime(job: Job, why: string, explanation: string, fix: string): Finding {
  const held = job.maxRssBytes ? `, with ${formatBytes(job.maxRssBytes)} held` : "";
  return {
    rule: "cpu-time-unknown",
    severity: "info",
    title: `Job ${job.id} cannot be judged: ${why}`,
    evidence: `Slurm lists ${formatSeconds(job.cpu ?? 0)} of CPU time in ${formatSeconds(job.elapsed)}${held}. ${explanation}`,
    fix,
  };
}

const SEE_THREADS =
  "scontrol show node gives ThreadsPerCore. If that is 2, Slurm counts each core as two CPUs, and a program with a thread on each core shows as half idle.";

function surplus({ id, cores, requested = 1, cpuEfficiency }: Job): Finding {
  const cause =
    cores === 2 * requested
      ? "Likely each core has two hardware threads, and Slurm counts both."
      : "Slurm gives more where it allots whole cores or nodes, or to cover the memory asked for.";
  return {
    rule: "extra-cpus",
    severity: "info",
    title: `Job ${id} used ${formatPercent(cpuEfficiency ?? 0)} of the ${plural(requested, "CPU")} that it asked for, and was given ${cores}`,
    evidence: cause,
    fix:
      cores === 2 * requested
        ? SEE_THREADS
        : "See whether the job needs --exclusive, or all its memory.",
  };
}

const BY_DOUBT: Record<NonNullable<Job["doubt"]>, (job: Job) => Finding> = {
  running: (job) =>
    unknownTime(
      job,
      "it is still running",
      "TotalCPU holds only the steps that have ended.",
      "List it again once it has ended. Until then, sstat shows its running steps.",
    ),
  killed: (job) =>
    unknownTime(
      job,
      /^(TIMEOUT|TO$)/i.test(job.state)
        ? "it was killed at its time limit"
        : "it was killed, or a step of it was",
      "A step that a signal ends can lose the CPU time of its child processes, so the job may have been busy.",
      `Judge a run that ends by itself. On a smaller input, ${MEASURE_IT}`,
    ),
  unrecorded: (job) =>
    unknownTime(
      job,
      "the CPU time of a step was not recorded",
      "A long step has a TotalCPU of exactly 0, which not even an idle program has.",
      `Ask whether the site gathers it (JobAcctGatherType). Meanwhile, ${MEASURE_IT}`,
    ),
  surplus: (job) => (isIdle(job) ? idleAllocation(job) : surplus(job)),
  "one node": (job) => ({
    ...idleAllocation(job),
    severity: "medium",
    evidence:
      "That is about what one of its nodes can do. Either the program ran only on the first, or its ranks were started without srun, and Slurm did not count the others.",
    fix: "Start it with srun, and list the job again. A program that does not use MPI needs --nodes=1.",
  }),
  half: (job) => ({
    ...idleAllocation(job),
    severity: "info",
    evidence:
      "Either each core has two hardware threads and the job kept every core busy, or half of its cores stood idle.",
    fix: SEE_THREADS,
  }),
};

export const jobRule = profileRule(({ jobs = [] }) =>
  jobs
    .slice(0, MOST_JOBS)
    .filter((job) => job.elapsed >= LONG_ENOUGH_SECONDS && (job.doubt || isIdle(job)))
    .map((job) => ({ ...(job.doubt ? BY_DOUBT[job.doubt] : idleAllocation)(job), view: "answer" })),
);
