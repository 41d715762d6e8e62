/** What a column holds, going by its heading alone. */
import { secondsIn, UNIT } from "../duration";
import { isCountRole, type Role } from "../roles";

const TIME =
  /\b(times?|timings?|runtime|walltime|wall|wallclock|elapsed|real|duration|mean|median|average|avg)\b/;
const WORKER = "(core|cpu|thread|rank|task|proc|process|worker|gpu|node)";
const PER_WORKER = new RegExp(`\\bper (mpi )?${WORKER}\\b`);
const PER_TIME = /\bper (wall |wallclock )?(s|sec|second|min|minute|h|hr|hour|d|day)\b/;
const RATE =
  /\b(throughput|performance|bandwidth|[kmgtp]?flops?|[mg]lups|fps|sypd|speed(?! up))\b|^rate\b/;
const REPEAT = /^(run|rep|repeat|repetition|replicate|trial|try|sample|t|time)( no)? ?\d+$/;

/** The first that fits. A heading that names a time or holds a number is none of these. */
const COUNTS: [Role | undefined, RegExp][] = [
  ["per-node", new RegExp(`\\bn?${WORKER}(e?s)? per node\\b|^ppn$`)],
  ["threads", /\b(cpus?|cores?|threads?) per (mpi )?(task|rank|proc|process|worker)\b/],
  ["ignored", PER_WORKER],
  // Threads per block and cores per socket are no totals.
  [undefined, /\bper\b/],
  ["gpus", /\b(n?gpus?|devices)\b/],
  ["cores", /\b([nv]?cores?|[nv]?cpus?)\b/],
  ["threads", /\bn?threads?\b|^(omp|open ?mp|nt)$/],
  ["ranks", /\b(mpi|n?ranks|n?tasks|pes)\b|^np$/],
  ["cores", /\bn?(workers?|procs?|process(es|ors?)?|jobs)\b|^j$/],
  ["nodes", /\bn?nodes\b|^node( count)?$/],
];

/** Over numbers it only numbers the rows, but over words it names them. */
export const SERIAL =
  /^(runs?|rep|repeat|repetition|replicate|trial|try|sample|attempt|iter(ation)?|job|no|row)( no| number)?$/;

/** Worked out from the times, or about something other than the run. */
const IGNORED = [
  /\b(speed ?ups?|efficiency|eff|ratio|relative|scaling|ideal|percent|utili[sz]ation|load)$/,
  /\b(speed ?ups?|efficiency|ideal|cost|time x|(core|cpu|node|gpu) ?(hours|hrs|h)|(learning|error) rate)\b/,
  /\b(mem(ory)?|ram|rss|notes?|comments?|remarks?|date|timestamp|id|jobid|seed|index|unnamed)\b/,
  /\b(queued?|wait(ing)?|pending|submit(ted)?|eligible|(time)?limit|requested|simulated)\b/,
  /^(job )?(start(ed)?|begin|end(ed)?|finish(ed)?|stop)( time| at)?$/,
  SERIAL,
];

const OTHERS: [Role, RegExp][] = [
  ["cpu-time", /^(user|sys|system|[us]time)\b|\bcpu (user|sys|system|time|seconds|s)\b/],
  ["cpu-time", /\b(total cpu|cputime|(user|sys|system) time)\b/],
  ["statistic", /\b(sd|std ?(dev)?|stdev|deviation|sem?|err(or)?|variance|iqr|ci|p\d\d)\b/],
  ["statistic", /\b(max(imum)?|minimum|worst|best|fastest|slowest)\b|^min\b/],
];

const SIZE =
  /\b(size|n?cells|n?atoms|particles|elements|points|unknowns|n?dofs?|grid|mesh|rows|samples|sites|reads|batch)\b/;

export function wordsOf(heading: string): string {
  return heading
    .replace(/^parameter_/, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replaceAll("/", " per ")
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

/** "Time / s" gives a unit, where "steps / s" gives a rate. */
function isRate(words: string): boolean {
  const [before] = words.split(PER_TIME);
  if (before === words)
    return RATE.test(words) && !TIME.test(words.replace(/mean|median|average|avg/, ""));
  return !/\b(t|(run|wall)?time|wall|elapsed|real|duration|mean|median|user|sys) $/.test(before);
}

/** The seconds for which a rate counts its work: 86,400 for "ns/day". */
export function periodOf(heading: string): number {
  return (
    secondsIn(PER_TIME.exec(wordsOf(heading))?.[2] ?? (/sypd/i.test(heading) ? "d" : "s")) ?? 1
  );
}

const UNIT_WITHIN = new RegExp(`[([](${UNIT})[)\\]]|(?<![a-z])(${UNIT})\\s*(?:/|per\\b)`, "i");

/** The seconds in the unit that a heading gives, as in "Time (min)", "wall_ms" or "ms/step". */
export function unitOf(heading: string): number | undefined {
  const words = wordsOf(heading);
  if (/\bh+:mm(?!:)/i.test(heading)) return 3600;
  if (isRate(words)) return undefined;
  const [, bracketed, perWork] = UNIT_WITHIN.exec(heading) ?? [];
  if (bracketed ?? perWork) return secondsIn(bracketed ?? perWork);
  const last = words.split(" ").at(-1) ?? "";
  // Alone, "m" is a size and "min" a minimum; and "model d" is only a name.
  const isDoubtful = last.length === 1 ? last !== "s" && !TIME.test(words) : words === "min";
  return isDoubtful ? undefined : secondsIn(last);
}

function withoutUnit(heading: string): string {
  if (!unitOf(heading)) return heading.trim();
  const unit = new RegExp(`[\\s_/,]*(\\bin )?[([]?(?<![a-z])(${UNIT}|h+:mm)[)\\]]?\\s*$`, "i");
  return heading.replace(unit, "").trim();
}

export function meaningOf(heading: string): Role | undefined {
  const words = wordsOf(heading);
  const isTime = TIME.test(words) || unitOf(heading) !== undefined;
  const count = isTime || /\d/.test(words) ? undefined : COUNTS.find(([, is]) => is.test(words));
  // What hyperfine scans is given to a run, and never measured.
  if (heading.startsWith("parameter_"))
    return count?.[0] ?? (SIZE.test(words) ? "size" : undefined);
  if (/^(job )?(state|status|exit( ?code| status)?)$/.test(words)) return "status";
  if (/\b(peak|max(imum)?) ?(mem(ory)?|rss|resident)\b/.test(words)) return "memory";
  if (/%|^#$/.test(heading) || IGNORED.some((is) => is.test(words))) return "ignored";
  if (isRate(words)) return /\b(sd|std\w*|err(or)?)\b/.test(words) ? "statistic" : "rate";
  if (!isTime && SIZE.test(words)) return "size";
  if (count && !/^totalcpu/i.test(heading)) return count[0];
  const other = OTHERS.find(([, is]) => is.test(words));
  if (other) return other[0];
  return isTime || words === "t" || isRepeat(heading) ? "wall-time" : undefined;
}

export function namesCount(heading: string): boolean {
  return isCountRole(meaningOf(heading));
}

/** Such as "Run 2". */
export function isRepeat(heading: string): boolean {
  return REPEAT.test(wordsOf(withoutUnit(heading)));
}

/** Such as "Cells per rank". */
export function isPerWorker(heading: string): boolean {
  return PER_WORKER.test(wordsOf(heading));
}

/** Whether a time or a rate already allows for the size, as "cells/s" does and "steps/s" does not. */
export function allowsForSize(heading: string): boolean {
  const words = wordsOf(heading);
  const isPerStep = /\b((time ?)?steps?|it|iter(ation)?s?|epochs?|[npf]s|years?|days|sypd)\b/;
  return (isRate(words) || /\bper \w\w/.test(words)) && !isPerStep.test(words);
}

/** What is left of a heading as the name of a program: nothing, of "Mean wall time (s)". */
export function labelOf(heading: string): string {
  const name = withoutUnit(heading);
  return stemOf(heading) === "" ? "" : name;
}

/** The words of a heading that say neither that it is a time nor which statistic it is. */
export function stemOf(heading: string): string {
  const plain = `${TIME.source}|\\b(t|run|clock|total|execution|min(imum)?|best|fastest|(?<=. )per \\w+)\\b`;
  return wordsOf(withoutUnit(heading)).replace(new RegExp(plain, "g"), "").trim();
}

/** Words for another build of a program, and for one of its phases. */
export const BUILD =
  /\b(old|new|before|after|baseline|original|optimi[sz]ed|with(out)?|v\d+|serial|parallel|cpu|gpu|mkl|open ?blas|blis|gcc|clang|intel|num ?py|numba|jax|torch)\b/;
export const PHASE =
  /\b(set ?up|start ?up|init\w*|i per o|io|read\w*|writ\w+|load\w*|output|solver?|comm\w*|mpi|comput\w*|assembly|overhead|halo|transfer)\b/;
/** Headings of a column whose cells name programs, and of one whose cells name workloads. */
export const PROGRAMS = /^(command|program|build|version|variant|compiler|library|impl\w*|method)$/;
export const WORKLOADS = /^(workload|benchmark|kernel|test( case)?|operation|routine|script)s?$/;
