/** Tables of times as people keep them: by cores, by workload, long or wide. */
import type { Question } from "../../engine/events";
import { formatParameter, quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Params, Program } from "./answer";
import { readColumns } from "./columns";
import { secondsIn } from "./duration";
import { isCountRole, nameOfColumn, ROLE_TITLES, type TablePreview } from "./roles";
import { caveatsOn } from "./table/caveats";
import type { GuessedColumn } from "./table/guess";
import { programsOf } from "./table/programs";
import { columnsOf, runsOf } from "./table/runs";

const MAX_PROGRAMS = 12;
const MAX_POINTS = 128;
const ROWS_SHOWN = 100;

interface Timings {
  programs: Program[];
  caveats: string[];
  preview: TablePreview;
  /** Its names are command lines, which no link may hold. */
  hasCommands: boolean;
}

function previewOf(columns: readonly GuessedColumn[]): TablePreview {
  const rows = columns[0].cells.slice(0, ROWS_SHOWN);
  return {
    columns: columns.map(({ heading, role, could }) => ({ heading, role, could })),
    rows: rows.map((_, row) => columns.map(({ cells }) => cells[row].text)),
    rowCount: columns[0].cells.length,
  };
}

/** Why these roles give no single reading, if they do not. */
function problemWith(columns: readonly GuessedColumn[]): string | undefined {
  const nameOf = (column: GuessedColumn): string =>
    column.heading ? quote(column.heading) : `column ${columns.indexOf(column) + 1}`;
  const doubts = columns.flatMap((column) => {
    const roles = column.could?.map((role) => ROLE_TITLES[role]);
    return roles
      ? `${nameOf(column)} could be ${roles.slice(0, -1).join(", ")} or ${roles.at(-1)}`
      : [];
  });
  if (doubts.length > 0) return doubts.slice(0, 4).join("; ");
  const [times, rates] = [columnsOf({ columns }, "wall-time"), columnsOf({ columns }, "rate")];
  if (times.length + rates.length === 0) return "no column holds times or rates";
  if (times.length > 0 && rates.length > 0) return "times and rates cannot be compared";
  const twins = columns.filter(
    (column) =>
      column.role !== "per-node" &&
      (isCountRole(column.role) || column.role === "size") &&
      columns.some((other) => other !== column && other.role === column.role),
  );
  return twins.length > 0 ? `only one column can be the ${ROLE_TITLES[twins[0].role]}` : undefined;
}

function questionOn(
  file: string,
  columns: GuessedColumn[],
  problem: string,
): Question<TablePreview> {
  const headings = columns.map(({ heading }, index) => nameOfColumn(heading, index));
  const setting = formatParameter("Columns", "columns", columns.map(({ role }) => role).join());
  const cause = `${problem}. Give a role to each of ${headings.map(quote).join(", ")}. The best guess sets ${setting}.`;
  return { message: fileError(file, null, cause).message, detail: previewOf(columns) };
}

function checkSize(file: string, programs: readonly Program[]): void {
  const says = ({ points }: Program): boolean =>
    points.length > 1 || points[0]?.cpuSeconds !== undefined;
  if (programs.length < 2 && !programs.some(says)) {
    const cause =
      'there is nothing to compare. Give the times of runs that ended well, for two or more core counts under a heading such as "cores", or a column of times for each build.';
    throw fileError(file, null, cause);
  }
  const isTooLong = ({ points, timings }: Program): boolean =>
    points.length + timings.length > MAX_POINTS;
  if (programs.length > MAX_PROGRAMS || programs.some(isTooLong)) {
    const cause = `a table of times may hold at most ${MAX_PROGRAMS} programs, each with ${MAX_POINTS} core counts or workloads.`;
    throw fileError(file, null, cause);
  }
}

/** A table that could be read in two ways gives a question. */
export function readTimings(
  file: string,
  text: string,
  params: Params = {},
): Timings | Question<TablePreview> {
  const { columns, mark } = readColumns(file, text, params.columns);
  const problem = problemWith(columns);
  if (problem) return questionOn(file, columns, problem);
  const table = { file, columns, mark, unit: params.unit && secondsIn(params.unit) };
  const { runs, unit } = runsOf(table);
  const programs = programsOf(table, runs, unit);
  checkSize(file, programs);
  const hasCommands = columnsOf(table, "name").some(
    ({ heading, cells }) =>
      /^(command|parameter_)/i.test(heading) && cells.some((cell) => /[\s/=]/.test(cell.text)),
  );
  return {
    programs,
    caveats: caveatsOn(table, runs, programs),
    preview: previewOf(columns),
    hasCommands,
  };
}
