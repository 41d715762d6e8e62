import type { Recognise } from "../runner";

const role = "table of times";
const CORES = "(cores?|cpus|threads?|workers?|procs?|process(es|ors)|ranks|tasks|nodes|jobs)";
const NAMES_CORES = new RegExp(`${CORES}(\\b|_)`, "i");
const STARTS_WITH_CORES = new RegExp(`^\\W*(n_?)?${CORES}\\s*[\\s,;|"]`, "i");
const NAMES_TIME = /time|second|elapsed|wall|duration|\((ms|s|min|h)\)/i;
const DURATION = /\d ?(ms|s|secs?|seconds?|min|minutes?|h|hours?)\b|(^|[^\d:])\d+:\d\d\b/i;
/** After a date, 09:30 is no duration. */
const TIME_OF_DAY = /(?<=\d[-/.]\d\d?[-/.]\d+)[ T,;\t]\d\d?:[\d:.+-]+/;
/** Two bare columns, of which the first goes 1, 2, 4 or 1, 2 and no further. */
const DOUBLING = /^\s*1[ \t,;]+[\d.,]+\s+2[ \t,;]+[\d.,]+\s*(4[ \t,;]+[\d.,]+(\s|$)|$)/;
/** Profiles, job listings and simulations also speak of threads and seconds. */
const OTHERS =
  /ncalls|function calls|JobID|thread_id|segsites|^\w+ = |\.py:\d|;[a-z_<][^;\t]* \d+$/im;

/** Short lines, most of which have a number in them, under a word about cores or times. */
export const recognise: Recognise = ({ kind, text }) => {
  if (kind !== "text") return null;
  const lines = text.split(/[\r\n]+/, 40).filter((line) => /\w/.test(line));
  const numbered = lines.filter((line) => /\d/.test(line));
  if (numbered.length === 0 || lines.some(({ length }) => length > 300)) return null;
  if (OTHERS.test(lines.join("\n")) || 3 * numbered.length < lines.length)
    return { role, confidence: "if asked" };

  const top = lines.slice(0, 6);
  const isHeading = (line: string): boolean =>
    !/^\d+[\t,;]|[a-z.!?] ?[\t,;]\d$/.test(line) &&
    (STARTS_WITH_CORES.test(line) || (NAMES_CORES.test(line) && NAMES_TIME.test(line)));
  const timed = numbered.filter((line) => DURATION.test(line.replace(TIME_OF_DAY, "")));
  const isSure = top.some(isHeading) || (timed.length > 1 && 2 * timed.length > numbered.length);
  if (isSure || DOUBLING.test(text.slice(0, 200))) return { role, confidence: "certain" };
  return {
    role,
    confidence: top.some(
      (line) => NAMES_CORES.test(line) || /^\W*(workload|benchmark)s?\W/i.test(line),
    )
      ? "likely"
      : "if asked",
  };
};
