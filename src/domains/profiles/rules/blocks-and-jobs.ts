/** Rules for Stan's blocks and Slurm's jobs. */
import { fix, snippet } from "../../../findings/fix";
import scaleCoefficients from "../../../findings/snippets/scale_coefficients.stan?raw";
import { formatCount, formatPercent, formatSeconds, plural, quote } from "../../../report/format";
import type { Job } from "../answer";
import { amdahlBound, profileRule } from "./common";

const stanAutodiff = profileRule(({ blocks = [], evidence }) => {
  const [block] = blocks
    .filter(({ enclosing }) => !enclosing)
    .toSorted((a, b) => b.stackPerGradient - a.stackPerGradient);
  const share = block ? Math.min(1, block.time / (evidence.basis || 1)) : 0;
  if (share < 0.15 || block.stackPerGradient < 1000) return null;
  const entries = formatCount(block.stackPerGradient);
  return {
    rule: "stan-autodiff",
    severity: block.stackPerGradient >= 5000 && share >= 0.25 ? "medium" : "info",
    title: `The block ${quote(block.name)} puts ${entries} values on Stan's autodiff stack for every gradient`,
    evidence: `It takes ${formatSeconds(block.time)}, ${formatPercent(share)} of the profiled time. Likely an expression the size of the data depends on a parameter, so every element is tracked, here and in the blocks that use it. To confirm, compare ${entries} with the sizes of your data. Stan is compiled already. Removing this block's time gains ${amdahlBound(share)}, before what those other blocks save. The file does not say whether a GPU was used.`,
    fix: fix(
      "Keep large matrices as data, and move parameters onto the small operand: (X * s) * beta is X * (s * beta).",
      snippet("stan", scaleCoefficients),
    ),
    frame: block.name,
    study: "glm",
    events: block.calls,
  };
});

/** A shorter job is mostly starting up. */
const LONG_ENOUGH_SECONDS = 120;
const MOST_JOBS = 3;

function isIdle({ elapsed, cores, cpuEfficiency }: Job): boolean {
  return (
    elapsed >= LONG_ENOUGH_SECONDS &&
    cpuEfficiency !== null &&
    cpuEfficiency < (cores === 1 ? 0.25 : 0.55)
  );
}

// Only the first few jobs, which a short link keeps too.
const idleAllocation = profileRule(({ jobs = [] }) =>
  jobs
    .slice(0, MOST_JOBS)
    .filter(isIdle)
    .map((job) => {
      const { id, elapsed, gpu } = job;
      const [cpu, cores, efficiency] = [job.cpu ?? 0, job.cores ?? 1, job.cpuEfficiency ?? 0];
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
        evidence: `It computed for ${formatSeconds(cpu)}, an average of ${used.toPrecision(2)} cores. ${cause} More cores would not help${used < 0.5 ? ", nor would a compiler" : ""}. Asking for less does not make it faster, but saves up to ${formatPercent(1 - efficiency)} of the core time and shortens the wait in the queue. Slurm can miss the time of processes that were killed or started outside srun: whyslow scale -- COMMAND measures it directly.`,
        fix:
          needed < cores
            ? `Ask for ${plural(needed, "core")} in all, and check that the job takes no longer.`
            : "Find what it waits for with a profiler that samples wall time, such as py-spy --idle, and end interactive jobs when you leave them.",
        view: "answer",
      };
    }),
);

export const BLOCK_AND_JOB_RULES = [stanAutodiff, idleAllocation];
