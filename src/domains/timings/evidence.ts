/** How surely the start of a text is a table of times. */
import { STARTS_WITH_DATE } from "../series/dates";
import { isInputError } from "../../report/input-error";
import { readColumns } from "./columns";
import { isCountRole } from "./roles";
import { isExplicitTime, mostly } from "./table/column";
import type { GuessedColumn } from "./table/guess";
import { BUILD, meaningOf, namesCount, unitOf, wordsOf, WORKLOADS } from "./table/headings";
import { isHyperfine } from "./tools/hyperfine";
import { isTimeOutput } from "./tools/time";

type Confidence = "certain" | "likely" | "possible" | "if asked";

/** Profiles, job listings and simulations also speak of threads and seconds. */
const OTHERS =
  /ncalls|function calls|\d\.(batch|extern)\b|thread_id|segsites|\.py:\d|;[a-z_<][^;\t]* \d+$/im;
/** Two bare columns, of which the first goes 1, 2, 4 or 1, 2 and no further. */
const DOUBLING = /^\s*1[ \t,;]+[\d.,]+\s+2[ \t,;]+[\d.,]+\s*(4[ \t,;]+[\d.,]+(\s|$)|$)/;
const HYPERFINE_CSV = /^\W*command\W+mean\W+stddev\b/;
const LINES_READ = 40;

function confidenceInColumns(columns: readonly GuessedColumn[], isDated: boolean): Confidence {
  const counts = columns.filter(({ role, heading }) => isCountRole(role) && namesCount(heading));
  const times = columns.filter(({ role }) => role === "wall-time" || role === "rate");
  const isHeaded = ({ heading }: GuessedColumn): boolean => meaningOf(heading) !== undefined;
  const unexplained = columns.filter((column) => column.role !== "name" && !isHeaded(column));
  if (counts.includes(columns[0])) return "certain";
  // Patients have nodes and times too, but nothing runs on no nodes.
  const isData =
    unexplained.length > 3 ||
    counts.some(
      ({ role, cells }) => role !== "gpus" && cells.slice(1).some(({ text }) => text === "0"),
    );
  if (counts.length > 0 && times.length > 0) return isData ? "possible" : "certain";

  const names = columns.filter(
    ({ role }) => role === "name" || role === "size" || role === "cores",
  );
  if (times.length === 0 || names.length === 0 || isDated) return "if asked";
  const hasUnit = (column: GuessedColumn): boolean =>
    mostly(column, isExplicitTime) &&
    !mostly(column, (text) => /^\d\d:\d\d:\d\d/.test(text) && column === columns[0]);
  if (times.every(hasUnit)) return "certain";
  const areTimes = times.every(
    ({ heading }) => meaningOf(heading) === "wall-time" || unitOf(heading),
  );
  const areBuilds =
    WORKLOADS.test(wordsOf(names[0].heading)) ||
    times.every(({ heading }) => BUILD.test(wordsOf(heading)));
  return areBuilds || (areTimes && unexplained.length <= 1) ? "likely" : "if asked";
}

/** A table that cannot be read is known by its headings, so that the reader can name the fault. */
function hasHeadings(line: string): boolean {
  const cells = line
    .split(/[\t,;|]| {2,}/.test(line) ? /[\t,;|]| {2,}/ : " ")
    .filter((cell) => /\w/.test(cell));
  const isTimed = cells.some((cell) => meaningOf(cell) === "wall-time");
  const areShort = cells.length > 1 && cells.every((cell) => cell.trim().split(" ").length <= 4);
  return areShort && cells.some(namesCount) && (isTimed || namesCount(cells[0]));
}

export function confidenceInTimes(text: string): Confidence | null {
  if (HYPERFINE_CSV.test(text) || isHyperfine(text) || isTimeOutput(text)) return "certain";
  const lines = text.split(/\r\n?|\n/, LINES_READ);
  const start = lines.join("\n");
  if (!/\d/.test(start) || /^\s*\{/.test(start) || lines.some(({ length }) => length > 300))
    return null;
  if (OTHERS.test(start)) return "if asked";
  if (DOUBLING.test(start)) return "certain";
  try {
    return confidenceInColumns(readColumns("", start).columns, STARTS_WITH_DATE.test(start));
  } catch (error) {
    if (!isInputError(error)) throw error;
    const hasRows = lines.filter((line) => /^\W*\d/.test(line)).length > 0;
    return hasRows && lines.slice(0, 6).some(hasHeadings) ? "certain" : "if asked";
  }
}
