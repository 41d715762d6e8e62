/** The runs in a table whose columns have their roles. A cell that does not fit its role is refused. */
import { sum } from "../../../analysis/statistics";
import { isMissing, parseNumber, type DecimalMark } from "../../../io/cell-numbers";
import { quote, roundToDigits } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Layout, Program } from "../answer";
import { parseDuration } from "../duration";
import { isCountRole, ROLE_TITLES, type Role } from "../roles";
import { allocationsOf } from "./allocation";
import { bytesIn, countIn, sizeIn, type Cell, type RoledColumn } from "./column";
import { isPerWorker, periodOf, unitOf } from "./headings";

export interface Table {
  file: string;
  columns: RoledColumn[];
  mark: DecimalMark;
  /** The seconds in a bare number, where the user has said. */
  unit?: number;
}

export interface Run {
  row: number;
  /** The column of its time or rate. */
  column: RoledColumn;
  count: number | null;
  layout?: Layout;
  size?: number;
  seconds: number;
  cpuSeconds?: number;
  peakBytes?: number;
}

const MAX_COUNT = 2 ** 24;
const FAILED = /fail|error|time ?out|cancel|kill|crash|oom|out.of.mem|signal|^-?[1-9]|^0:[1-9]/i;

export function columnsOf(
  { columns }: { columns: readonly RoledColumn[] },
  ...roles: Role[]
): RoledColumn[] {
  return columns.filter(({ role }) => roles.includes(role));
}

export function hasFailed(table: Table, row: number): boolean {
  return columnsOf(table, "status").some(({ cells }) => FAILED.test(cells[row].text));
}

function checkCount(file: string, role: Role, { text, place }: Cell): void {
  const count = countIn(text) ?? -1;
  // A run on no GPU is set aside, as one that names no cores is.
  if (isMissing(text) || (count >= (role === "gpus" ? 0 : 1) && count <= MAX_COUNT)) return;
  const what = role === "per-node" ? "a whole number" : `a number of ${ROLE_TITLES[role]}`;
  throw fileError(file, place, `${quote(text)} is not ${what}.`);
}

function secondsAt(
  { file, mark, unit = 1 }: Table,
  column: RoledColumn,
  row: number,
): number | null {
  const { role, heading } = column;
  const { text, place } = column.cells[row];
  if (isMissing(text)) return null;
  const seconds =
    role === "rate"
      ? periodOf(heading) / (parseNumber(text, mark) ?? NaN)
      : (parseDuration(text, mark, unitOf(heading) ?? unit) ?? NaN);
  if (seconds >= (role === "cpu-time" ? 0 : 1e-18) && seconds < 1e12)
    return roundToDigits(seconds, 9);
  if (seconds === 0 && role === "wall-time")
    throw fileError(file, place, "a run cannot take no time. Give it more digits.");
  const what = role === "rate" ? "a rate above zero" : "a time, such as 78.5, 78.5 s or 1:18";
  const cause = `${quote(text)} is not ${what}. Leave the cell empty for a run that failed.`;
  throw fileError(file, place, cause);
}

function sizeAt(table: Table, row: number, count: number | null): number | undefined {
  const [column] = columnsOf(table, "size");
  if (!column || count === null) return undefined;
  const { text, place } = column.cells[row];
  const size = sizeIn(text, table.mark);
  if (size === null)
    throw fileError(
      table.file,
      place,
      `${quote(text)} is not a size, such as 40000, 40k or 200x200.`,
    );
  return isPerWorker(column.heading) ? size * count : size;
}

function usageAt(
  table: Table,
  row: number,
  charged: number,
): Pick<Run, "cpuSeconds" | "peakBytes"> {
  const cpu = columnsOf(table, "cpu-time").flatMap((each) => secondsAt(table, each, row) ?? []);
  const [memory] = columnsOf(table, "memory");
  // Slurm's CPUTime is only cores × wall time.
  const isMeasured = cpu.length > 0 && Math.abs(sum(cpu) / charged - 1) > 1e-9;
  return {
    cpuSeconds: isMeasured ? roundToDigits(sum(cpu), 9) : undefined,
    peakBytes: (memory && bytesIn(memory.cells[row].text, memory.heading, table.mark)) ?? undefined,
  };
}

export function runsOf(table: Table): { runs: Run[]; unit: Program["unit"] } {
  for (const { role, cells } of table.columns)
    if (isCountRole(role)) for (const cell of cells) checkCount(table.file, role, cell);
  const { unit, rows } = allocationsOf(table.columns);
  const measures = columnsOf(table, "wall-time", "rate");
  const runs = measures.flatMap((column) =>
    rows.flatMap(({ count, layout }, row): Run[] => {
      const seconds = hasFailed(table, row) ? null : secondsAt(table, column, row);
      if (seconds === null) return [];
      // With several columns of times, or a rate, it is unknown which run the CPU time is of.
      const isOwn = measures.length === 1 && column.role === "wall-time";
      const usage = isOwn && usageAt(table, row, count && count > 1 ? count * seconds : 0);
      return [{ row, column, count, layout, size: sizeAt(table, row, count), seconds, ...usage }];
    }),
  );
  return { runs, unit };
}
