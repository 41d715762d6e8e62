/** Which columns hold the cores, the times, and the names that tell runs apart. */
import { isMissing, parseNumber } from "../../../io/cell-numbers";
import { quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { CORES_IN_TEXT, isExplicitTime, isTime, type Cell, type Column } from "./grid";
import { coreRank, meaningOf, type Meaning } from "./headings";

export interface Roles {
  /** By row; null where the row names none. */
  cores: (number | null)[];
  times: Column[];
  /** The columns of times are repeats of one program, not several programs. */
  areRepeats: boolean;
  cpuTimes: Column[];
  /** Of whatever else might tell one row from another. */
  names: Column[];
}

const MAX_CORES = 2 ** 24;

function mostly({ cells }: Column, test: (text: string) => boolean): boolean {
  const filled = cells.filter(({ text }) => !isMissing(text));
  return filled.length > 0 && 2 * filled.filter(({ text }) => test(text)).length >= filled.length;
}

function isCount(text: string): boolean {
  return /^\d+([.,]0+)?$/.test(text) || CORES_IN_TEXT.test(text);
}

/** Not a clock, which may be a time of day, nor the M of megabytes. */
function hasTimeUnit(text: string): boolean {
  return isExplicitTime(text) && /[a-z]$/.test(text);
}

function coresNamedIn(text: string): string | undefined {
  const match = CORES_IN_TEXT.exec(text);
  return match?.[1] ?? match?.[2];
}

function coreCount(file: string, { text, place }: Cell): number {
  const digits = coresNamedIn(text) ?? text;
  const count = parseNumber(digits, ".") ?? parseNumber(digits, ",");
  if (count !== null && Number.isInteger(count) && count > 0 && count <= MAX_CORES) return count;
  throw fileError(file, place, `${quote(text)} is not a number of cores.`);
}

/** `rest` is what else the column says, as in "NumPy, 2 cores". */
function findCores(
  file: string,
  columns: readonly Column[],
): { column?: Column; cores: Roles["cores"]; rest?: Column } {
  const [headed] = columns
    .filter((column) => coreRank(column.heading) >= 0 && mostly(column, isCount))
    .toSorted((a, b) => coreRank(a.heading) - coreRank(b.heading));
  const worded = columns.find(({ cells }) => cells.some(({ text }) => CORES_IN_TEXT.test(text)));
  if (!headed && worded) {
    const cores = worded.cells.map((cell) =>
      coresNamedIn(cell.text) ? coreCount(file, cell) : null,
    );
    const cells = worded.cells.map(({ text, place }) => ({
      place,
      text: text.replace(CORES_IN_TEXT, "").replace(/^[\s,:()]+|[\s,:(]*\(\)$|[\s,:]+$/g, ""),
    }));
    return { column: worded, cores, rest: { heading: worded.heading, cells } };
  }
  const isBare =
    columns.every(({ heading }) => heading === "") || /^[np]$/i.test(columns[0].heading);
  const column =
    headed ?? (isBare && mostly(columns[0], (text) => /^\d+$/.test(text)) ? columns[0] : undefined);
  return {
    column,
    cores: columns[0].cells.map((_, row) => (column ? coreCount(file, column.cells[row]) : null)),
  };
}

/** A heading such as "Threads" or "Per row" may be the name of a build: its cells tell. */
function heldBy(column: Column): Meaning {
  const meaning = meaningOf(column.heading);
  if (meaning === "cores" && !mostly(column, isCount)) return "unknown";
  const isTimed =
    meaning === "derived" && !/hours|cost/i.test(column.heading) && mostly(column, hasTimeUnit);
  return isTimed ? "unknown" : meaning;
}

export function rolesOf(file: string, columns: readonly Column[]): Roles {
  const { column: coresColumn, cores, rest } = findCores(file, columns);
  const others = columns.filter((column) => column !== coresColumn);
  const meaning = (wanted: Meaning): Column[] => others.filter((each) => heldBy(each) === wanted);
  const numeric = (candidates: Column[]): Column[] =>
    candidates.filter((column) => mostly(column, isTime));

  const repeats = numeric(meaning("repeat")).filter(({ heading }) => /\d/.test(heading));
  const unknown = numeric(meaning("unknown"));
  const withUnits = unknown.filter((column) => mostly(column, isExplicitTime));
  const plain = others.filter((each) => [...numeric(meaning("time")), ...withUnits].includes(each));
  // A column of bare numbers is a time only when no other is: else it is a size or the like.
  const times = [repeats, plain, unknown].find(({ length }) => length > 0);
  if (!times) {
    const cause = 'no column holds times. Head one "time", or write a unit after each number.';
    throw fileError(file, null, cause);
  }
  const names = others.filter((column) => {
    const held = heldBy(column);
    if (times.includes(column) || column.cells.every(({ text }) => text === "")) return false;
    return (
      held === "unknown" ||
      held === "cores" ||
      (!["derived", "spread"].includes(held) && !mostly(column, isTime))
    );
  });
  return {
    cores,
    times,
    areRepeats: times === repeats,
    cpuTimes: numeric(meaning("cpu time")),
    names: rest ? [rest, ...names] : names,
  };
}
