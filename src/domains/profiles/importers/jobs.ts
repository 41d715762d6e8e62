/** What sacct and seff have in common: Slurm's durations, and when its CPU time can be believed. */
import type { Job } from "../answer";
import { fromRows, type Profile } from "../profile";

/** A job or one of its steps, as listed. */
export interface Listed extends Omit<Job, "cpuEfficiency" | "doubt"> {
  nodes: number | null;
  /** AveCPU or MinCPU: Slurm polls it while the step runs, child processes included. */
  polled?: number | null;
  /** The steps that follow a job, where the listing has them. */
  steps?: (Listed & { isShell: boolean })[];
}

/** `[D-]HH:MM:SS`, or `MM:SS.mmm`. */
export function parseDuration(text: string): number {
  const parts = /^(?:(\d{1,5})-)?(?:(\d{1,7}):)?(\d\d?):(\d\d(?:\.\d+)?)$/.exec(text);
  if (!parts || (parts[1] && !parts[2])) return NaN;
  const [days, hours, minutes, seconds] = parts.slice(1).map((part) => Number(part ?? 0));
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
}

/** Suffixes are binary, in counts as in sizes. */
export function parseAmount(text: string): number {
  const [, digits, suffix] = /^(\d{1,15}(?:\.\d+)?)([KMGT]?)$/.exec(text) ?? [];
  return Math.round(Number(digits) * 1024 ** (suffix ? "KMGT".indexOf(suffix) + 1 : 0));
}

// A narrow column cuts a state short, and squeue's codes are met too.
const UNFINISHED = /^(RUNNING|SUSPENDED|COMPLETING|RESIZING|R$)/i;
const KILLED = /^(TIMEOUT|CANCEL|OUT_OF_M|NODE_FAIL|PREEMPT|DEADLINE|REQUEUE|(TO|CA|OOM)$)/i;
/** Time may be missing from a job this busy, but not enough to change what is said of it. */
const PLAINLY_BUSY = 0.55;
/** A kill loses the time of child processes. Where this much of a core is left, the worker was counted. */
const COUNTED = 0.25;
/** The share of its job's time from which a step matters. */
const LONG_STEP = 0.1;

/** A step that ended by itself lost no time, nor did one whose TotalCPU holds all that was polled. */
function isCounted({ state, cpu, polled }: Listed): boolean {
  return !KILLED.test(state) || Boolean(polled && cpu && cpu >= 0.9 * polled);
}

/** Why TotalCPU may lack much of the job's work. */
function gapIn(job: Listed): Job["doubt"] {
  const { state, elapsed, steps = [] } = job;
  const long = steps.filter((step) => step.elapsed >= LONG_STEP * elapsed);
  const launched = long.filter(({ isShell }) => !isShell);
  const working = launched.length > 0 ? launched : long;
  const states = [state, ...working.map((step) => step.state)];
  if (states.some((each) => UNFINISHED.test(each))) return "running";
  const isWhole = steps.some(({ isShell }) => isShell) && steps.every(isCounted);
  const killed = isWhole ? [] : [job, ...working].filter((each) => KILLED.test(each.state));
  if (killed.some((each) => each.cpu !== null && each.cpu < COUNTED * each.elapsed))
    return "killed";
  return working.some(({ cpu }) => cpu === 0) ? "unrecorded" : undefined;
}

function judged(listed: Listed): Job {
  const { steps = [], nodes, polled: _, ...rest } = listed;
  // Zero means that nothing was recorded.
  const job = { ...rest, cpu: rest.cpu || null, cpuEfficiency: null };
  const { cpu, cores, elapsed, requested } = job;
  if (!cpu || !cores || !elapsed) return job;
  const used = cpu / elapsed;
  const gap = gapIn(listed);
  // A surplus that it did not ask for and did not touch is the site's doing.
  const hasSurplus = requested !== undefined && requested < cores && used <= 1.05 * requested;
  const cpuEfficiency = used / (hasSurplus ? requested : cores);
  if (gap === "running" || (gap && cpuEfficiency < PLAINLY_BUSY)) return { ...job, doubt: gap };
  if (hasSurplus) return { ...job, cpuEfficiency, doubt: "surplus" };
  // Only srun's steps are counted on the other nodes.
  const ofOneNode = cpuEfficiency * (nodes ?? 1);
  const isOneNode = cpuEfficiency < PLAINLY_BUSY && ofOneNode >= PLAINLY_BUSY && ofOneNode <= 1.01;
  if (isOneNode && steps.every(({ isShell }) => isShell))
    return { ...job, cpuEfficiency, doubt: "one node" };
  const isHalf = cores >= 4 && cores % 2 === 0 && cpuEfficiency > 0.45 && cpuEfficiency < 0.505;
  return { ...job, cpuEfficiency, ...(isHalf && { doubt: "half" }) };
}

function idleTime({ cpu, cpuEfficiency }: Job): number {
  return cpu && cpuEfficiency ? Math.max(0, cpu / cpuEfficiency - cpu) : 0;
}

export function profileOfJobs(listed: readonly Listed[]): Profile {
  const jobs = listed
    .map(judged)
    .sort((a, b) => idleTime(b) - idleTime(a) || b.elapsed - a.elapsed);
  const unknown = jobs.some(({ elapsed, cpu, cores }) => elapsed > 0 && !(cpu && cores));
  return {
    ...fromRows(
      jobs.map(({ id, elapsed }) => ({ name: id, time: elapsed, calls: null, depth: 0 })),
    ),
    caveats: unknown
      ? [
          "A job cannot be judged without AllocCPUS and a TotalCPU above zero, which Slurm records only once it has ended.",
        ]
      : [],
    details: { jobs },
  };
}
