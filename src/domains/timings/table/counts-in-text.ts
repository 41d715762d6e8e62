/** Counts that stand inside a cell's text, as in "NumPy, 2 cores" or "./solve --threads 4". */
import { groupBy } from "../../../analysis/lists";
import { isCountRole } from "../roles";
import { countIn, distinct, mostly, type Cell, type Column } from "./column";
import { meaningOf, PROGRAMS, wordsOf } from "./headings";

export const COUNTED =
  "(?:cores?|cpus?|threads?|workers?|procs?|process(?:es|ors?)?|ranks?|tasks?|nodes?|gpus?)";

/** Each captures a `count`, and either a `word` for what it counts or nothing. */
const FORMS: [pattern: string, heading?: string][] = [
  ["(?:--)?cpus-per-task[= ](?<count>\\d+)\\b", "threads"],
  [`(?<!\\S)--?(?:n|num[-_])?(?<word>${COUNTED}|jobs)[= ](?<count>\\d+)\\b`],
  [`(?:\\b(?:[a-z]+_)*n?)(?<word>${COUNTED})\\s*[=:]\\s*(?<count>\\d+)\\b(?![.:]\\d)`],
  [`(?<![\\w.])(?<count>\\d+)[\\s-]*(?:(?:mpi|omp|openmp|cpu) )?(?<word>${COUNTED})\\b`],
  ["(?:(?<!\\S)-np|(?<=\\b(?:mpirun|mpiexec|srun) (?:\\S+ ){0,6})-n) ?(?<count>\\d+)\\b", "ranks"],
  ["(?<!\\S)-j ?(?<count>\\d+)\\b", "jobs"],
  [`^(?<word>${COUNTED}(?<=s)) (?<count>\\d+)$`],
];
const PATTERNS = FORMS.map(([pattern, heading]) => [new RegExp(pattern, "gi"), heading] as const);
const LONGEST = 400;

function pluralOf(word: string): string {
  const lower = word.toLowerCase();
  return lower === "process" ? "processes" : lower.replace(/s?$/, "s");
}

/** The counts by the heading that they would have, and what else the text says. */
function parted(text: string): { counts: Map<string, string>; rest: string } {
  const counts = new Map<string, string>();
  let rest = text;
  for (const [pattern, heading] of text.length > LONGEST ? [] : PATTERNS) {
    for (const { groups = {} } of rest.matchAll(pattern))
      counts.set(heading ?? pluralOf(groups.word), groups.count);
    rest = rest.replace(pattern, "");
  }
  if (counts.size === 0) return { counts, rest };
  const tidy = rest.replace(/\(\W*\)/, "").replace(/^[\s,:×=-]+|[\s,:×=-]+$|^\s*x\s*$/g, "");
  return { counts, rest: tidy.replace(/\s+/g, " ") };
}

export function hasCountInText(text: string): boolean {
  return parted(text).counts.size > 0;
}

function split(column: Column): Column[] {
  const parts = column.cells.map(({ text }) => parted(text));
  const headings = [...new Set(parts.flatMap(({ counts }) => [...counts.keys()]))];
  const texts = column.cells.map(({ text }) => text);
  const rests = parts.map(({ rest }) => rest);
  // Commands that differ in more than their counts are programs side by side.
  const areUnlike = PROGRAMS.test(wordsOf(column.heading)) && distinct(rests) === distinct(texts);
  if (headings.length === 0 || (areUnlike && distinct(texts) > 1)) return [column];
  const cellsOf = (textAt: (row: number) => string): Cell[] =>
    column.cells.map(({ place }, row) => ({ place, text: textAt(row) }));
  // "1 core" and "4 threads", on rows of their own, count the same thing.
  const isMixed = parts.every(({ counts }) => counts.size <= 1);
  const kindOf = (heading: string): string =>
    isMixed && !/nodes|gpus/.test(heading) ? "cores" : heading;
  const counted = groupBy(headings, kindOf).map(([kind, alike]) => ({
    heading: alike.length > 1 ? kind : alike[0],
    cells: cellsOf((row) => alike.map((each) => parts[row].counts.get(each) ?? "").join("")),
  }));
  const heading = isCountRole(meaningOf(column.heading)) ? "" : column.heading;
  const named = rests.some(Boolean) ? [{ heading, cells: cellsOf((row) => rests[row]) }] : [];
  return [...named, ...counted];
}

/** Unless the table has a column of counts, those in its first column of such text get their own. */
export function withCountsApart(columns: readonly Column[]): Column[] {
  const isCounts = (column: Column): boolean =>
    isCountRole(meaningOf(column.heading)) && mostly(column, (text) => countIn(text) !== null);
  const worded = columns.find(({ cells }) => cells.some(({ text }) => hasCountInText(text)));
  const isWanted = !columns.some(isCounts);
  return columns.flatMap((column) => (isWanted && column === worded ? split(column) : column));
}

/** Names such as "old-4" and "old-8", on 4 and 8 cores, are one name. */
export function withoutCounts(texts: readonly string[], counts: readonly unknown[]): string[] {
  const names = [...texts];
  const shapeOf = (row: number): string => texts[row].replace(/\d+/g, "0");
  for (const [, rows] of groupBy(texts.keys(), shapeOf)) {
    if (distinct(rows.map((row) => counts[row])) < 2) continue;
    const parts = rows.map((row) => texts[row].split(/(\d+)/));
    const isCount = parts[0].map((_, at) =>
      rows.every((row, index) => at % 2 === 1 && Number(parts[index][at]) === counts[row]),
    );
    for (const [index, row] of rows.entries())
      names[row] = parts[index].map((part, at) => (isCount[at] ? "N" : part)).join("");
  }
  return names;
}
