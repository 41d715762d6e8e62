import type { Recognise } from "../claims";

const role = "table of times";
const CORES = /(cores?|cpus|threads?|workers?|procs?|process(es|ors)|ranks|tasks|nodes|jobs)\b/i;
const DURATION = /\d ?(ms|s|secs?|seconds?|min|minutes?|h|hours?)\b|(^|[^\d:])\d+:\d\d\b/i;
const TIME = /time|second|elapsed|wall|duration|\((ms|s|min|h)\)/i;
const OTHERS = /ncalls|function calls|JobID|thread_id|segsites|\.py:\d/;

/** Short lines of a small text, most of which end in a number or a time. */
export const recognise: Recognise = ({ kind, text }) => {
  if (kind !== "text") return null;
  const lines = text.split(/[\r\n]+/, 40).filter((line) => /\w/.test(line));
  const numbered = lines.filter((line) => /\d[^\d]{0,24}$/.test(line.slice(-25)));
  if (numbered.length === 0 || OTHERS.test(text)) return null;
  const isTabular =
    3 * numbered.length >= lines.length && lines.every(({ length }) => length < 300);
  if (!isTabular) return { role, strength: "possible" };
  const heading = lines.slice(0, 5).filter((line) => !/[a-z];[a-z].* \d+$/i.test(line));
  const namesCores = heading.some((line) => CORES.test(line));
  const timed = numbered.filter((line) => DURATION.test(line));
  const hasTimes = 2 * timed.length > numbered.length;
  const isSure =
    namesCores &&
    (hasTimes ||
      TIME.test(heading.join()) ||
      /^\W*(n_?)?(cores|cpus|threads)\b/im.test(heading.join("\n")));
  if (isSure) return { role, strength: "certain" };
  const isLikely = hasTimes || namesCores || /^\s*1[\s,;]+[\d.,]+\s+2[\s,;]+\d/.test(text);
  return { role, strength: isLikely ? "likely" : "possible" };
};
