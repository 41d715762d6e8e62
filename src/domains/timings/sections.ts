import { buildsOf } from "../../analysis/compare/timings";
import { methodNotes } from "../../analysis/compare/verdicts";
import { compareTimings } from "../../analysis/compare/workloads";
import { nameOfProgram } from "../../analysis/scaling";
import { median } from "../../analysis/statistics";
import type { Section, Table } from "../../document/model";
import { shellWord } from "../../document/quoting";
import { workloadTables } from "../../document/tables/comparison";
import { capitalised, formatBytes, formatSeconds, plural } from "../../report/format";
import type { Answer, Input, Point, SetUp } from "./answer";
import { timedParts } from "./results";

function ifKnown(value: number | undefined, format: (value: number) => string): string {
  return value === undefined ? "" : format(value);
}

const USAGE_COLUMNS: Record<string, (point: Point) => string> = {
  Cores: ({ cores }) => String(cores),
  Runs: ({ seconds }) => String(seconds.length),
  "Wall time": ({ seconds }) => formatSeconds(median(seconds)),
  "CPU time": ({ cpuSeconds }) => ifKnown(cpuSeconds, formatSeconds),
  "Cores used": ({ coresUsed }) => ifKnown(coresUsed, (cores) => cores.toFixed(2)),
  "Peak memory": ({ peakBytes }) => ifKnown(peakBytes, formatBytes),
};

/** With a first column of labels only where there are several programs. */
function labelled({ programs }: Answer, table: Table): Table {
  if (programs.length > 1) return { ...table, columns: [{ label: "Program" }, ...table.columns] };
  return { ...table, rows: table.rows.map((row) => row.slice(1)) };
}

function usageTable(answer: Answer): Table {
  const points = answer.programs.flatMap(({ label, points }) =>
    points.map((point) => ({ label, point })),
  );
  const columns = Object.entries(USAGE_COLUMNS).filter(([, cell]) =>
    points.some(({ point }) => cell(point) !== ""),
  );
  return labelled(answer, {
    caption: "What each run used",
    columns: columns.map(([label]) => ({ label, numeric: true })),
    rows: points.map(({ label, point }) => [label, ...columns.map(([, cell]) => cell(point))]),
  });
}

function timingsTable({ programs: [{ timings }] }: Answer): Table {
  return {
    caption: "Its own timings",
    columns: [{ label: "Part" }, { label: "Median", numeric: true }],
    rows: timings.map(({ name, seconds }) => [name, formatSeconds(median(seconds))]),
  };
}

function summary({ label, points, coresToRequest }: Answer["programs"][number]): string[] {
  const { cores, coresUsed } = points.at(-1) ?? {};
  if (cores === undefined || coresUsed === undefined) return [];
  const used = `${capitalised(nameOfProgram(label))} kept ${coresUsed.toFixed(1)} of ${plural(cores, "core")} busy.`;
  return [coresToRequest ? `${used} Ask for ${coresToRequest}.` : used];
}

/** All but the table of builds, which the page draws in a card of its own. */
export function usageSection(answer: Answer): Section {
  const { programs } = answer;
  const isMeasured = programs.some(({ points }) => points.some((point) => "coresUsed" in point));
  const tables = [
    isMeasured && usageTable(answer),
    programs.length === 1 && programs[0].timings.length > 0 && timingsTable(answer),
  ];
  return {
    lead: [programs.flatMap(summary).join(" ")].filter(Boolean),
    tables: tables.filter((table) => table !== false),
    notes: [],
  };
}

export function answerSection(answer: Answer): Section {
  const usage = usageSection(answer);
  if (answer.programs.length < 2) return usage;
  const matrix = compareTimings(buildsOf(timedParts(answer.programs, Infinity)));
  const tables = [...usage.tables, ...workloadTables(matrix)];
  return { ...usage, tables, notes: methodNotes(matrix) };
}

function describeSetUp({ argv = [], modules = [], libraries }: SetUp): string {
  const loaded = [...libraries, ...modules.map((name) => `module ${name}`)].join(", ");
  const line = argv.map(shellWord).join(" ");
  const shown = line.length > 200 ? `${line.slice(0, 200)}…` : line || "a command";
  return loaded ? `${shown} (with ${loaded})` : shown;
}

export function describeInput({ source, file, commands = [] }: Input): string {
  if (source === "table") return file ?? "a table of times";
  return commands
    .map((setUp) => (commands.length > 1 ? `${setUp.label}: ` : "") + describeSetUp(setUp))
    .join(" · ");
}
