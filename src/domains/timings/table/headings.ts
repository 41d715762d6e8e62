/** What a column holds, going by its heading. */
import { secondsIn } from "../duration";

export type Meaning = "cores" | "time" | "cpu time" | "repeat" | "spread" | "derived" | "unknown";

/** Where a table has several of these, the first is the one that the times are set against. */
const CORE_WORDS = [
  /\b(n?cores?|n?cpus|(n|num|no|of) cpu|ncpu|cpu count)\b/,
  /\bn?(threads?|workers?|procs?|process(es|ors)|ranks|tasks|jobs)\b|^np$/,
  /\bn?nodes\b/,
];
const TIME =
  /\b(times?|runtime|walltime|wall|wallclock|elapsed|real|duration|mean|median|average|avg)\b/;
const CPU_TIME = /^(user|sys|system)\b|\b(total cpu|cpu (time|seconds|s)|cputime)\b/;
const REPEAT = /^(run|rep|repeat|replicate|trial|try|sample|t|time)( no)? ?\d*$/;
const DERIVED =
  /\b(speed ?ups?|efficiency|eff|ratio|scaling|cost|mem(ory)?|ram|rss|[kmg]i?b|per|rate|throughput|[gt]flops?|percent|(core|cpu|node) hours|notes?|comments?|date|id|seed)\b/;
const SPREAD =
  /\b(ideal|sd|std ?(dev)?|stdev|se|err(or)?|variance|max(imum)?|minimum|limit)\b|^min\b/;

function wordsOf(heading: string): string {
  return heading
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

/** The seconds in the unit that a heading ends with, as in "Time (min)" or "wall_ms". */
export function unitOf(heading: string): number | undefined {
  const words = wordsOf(heading).split(" ");
  if (/\bh+:mm(?!:)/i.test(heading)) return 3600;
  const last = words[words.length - 1];
  // Alone, "m" is a size and "min" a minimum; and "model d" is only a name.
  const isMarked = /[([]\W*\p{L}+\W*[)\]]\s*$/u.test(heading) || TIME.test(words.join(" "));
  if (last.length === 1 ? last !== "s" && !isMarked : heading.trim() === "min") return undefined;
  return secondsIn(last);
}

/** Lower is better; −1 for a heading that names no cores. */
export function coreRank(heading: string): number {
  const words = wordsOf(heading);
  if (TIME.test(words) || unitOf(heading) || /\d|efficiency|used/.test(words)) return -1;
  return CORE_WORDS.findIndex((pattern) => pattern.test(words));
}

export function meaningOf(heading: string): Meaning {
  const words = wordsOf(withoutUnit(heading));
  if (coreRank(heading) >= 0) return "cores";
  if (CPU_TIME.test(wordsOf(heading))) return "cpu time";
  if (SPREAD.test(wordsOf(heading))) return "spread";
  if (
    DERIVED.test(wordsOf(heading)) ||
    /%|\w\/(day|h|s(ec)?)\b/.test(heading.replace(/time\s*\/\s*\w+/i, ""))
  )
    return "derived";
  if (REPEAT.test(words) && !/^t(ime)?$/.test(words)) return "repeat";
  return TIME.test(words) || words === "t" || unitOf(heading) ? "time" : "unknown";
}

function withoutUnit(heading: string): string {
  if (!unitOf(heading)) return heading.trim();
  return heading.replace(/[\s_/,]*(\bin )?[([]?(\p{L}+|h+:mm)[)\]]?\s*$/iu, "").trim();
}

/** What is left of a heading as the name of a program: nothing, of "Wall time (s)". */
export function labelOf(heading: string): string {
  const name = withoutUnit(heading);
  const rest = wordsOf(name).replace(
    new RegExp(`${TIME.source}|\\b(t|run|clock|total|execution)\\b`, "g"),
    "",
  );
  return rest.trim() === "" ? "" : name;
}
