import { buildsOf } from "../../analysis/compare/timings";
import { methodNotes } from "../../analysis/compare/verdicts";
import { compareTimings } from "../../analysis/compare/workloads";
import { nameOfProgram } from "../../analysis/scaling";
import { median } from "../../analysis/statistics";
import type { Section, Table } from "../../document/model";
import { shellWord } from "../../document/quoting";
import { numeric, tableOf, text } from "../../document/table";
import { workloadTables } from "../../document/tables/comparison";
import {
  capitalised,
  formatBytes,
  formatParameter,
  formatSeconds,
  plural,
} from "../../report/format";
import type { Answer, Input, Point, SetUp } from "./answer";
import { timedParts } from "./results";
import { nameOfColumn } from "./roles";

function ifKnown(value: number | undefined, format: (value: number) => string): string {
  return value === undefined ? "" : format(value);
}

function usageTable({ programs }: Answer): Table {
  const rows = programs.flatMap(({ label, points }) =>
    points.map((point) => ({ ...point, label })),
  );
  const has = (field: keyof Point): boolean => rows.some((row) => row[field] !== undefined);
  return tableOf("What each run used", rows, [
    programs.length > 1 && text("Program", ({ label }) => label),
    numeric(capitalised(`${programs[0].unit ?? "core"}s`), ({ cores }) => String(cores)),
    numeric("Runs", ({ seconds }) => String(seconds.length)),
    numeric("Wall time", ({ seconds }) => formatSeconds(median(seconds))),
    has("cpuSeconds") &&
      numeric("CPU time", ({ cpuSeconds }) => ifKnown(cpuSeconds, formatSeconds)),
    has("coresUsed") && numeric("Cores used", ({ coresUsed }) => coresUsed?.toFixed(2) ?? ""),
    has("peakBytes") && numeric("Peak memory", ({ peakBytes }) => ifKnown(peakBytes, formatBytes)),
  ]);
}

function timingsTable({ programs: [{ timings }] }: Answer): Table {
  return tableOf("Its own timings", timings, [
    text("Part", ({ name }) => name),
    numeric("Median", ({ seconds }) => formatSeconds(median(seconds))),
  ]);
}

function summary({ label, unit, points, coresToRequest }: Answer["programs"][number]): string[] {
  const { cores, coresUsed } = points.at(-1) ?? {};
  if (unit || cores === undefined || coresUsed === undefined) return [];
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

export function rolesTable({ columns = [] }: Answer): Table {
  return tableOf("How the table was read", columns, [
    text("Column", ({ heading }, index) => nameOfColumn(heading, index)),
    text("Role", ({ role }) => role),
  ]);
}

export function answerSection(answer: Answer): Section {
  const { lead, tables } = usageSection(answer);
  const timed = timedParts(answer.programs, Infinity);
  const matrix = answer.programs.length > 1 ? compareTimings(buildsOf(timed)) : undefined;
  const roles = answer.columns ? [rolesTable(answer)] : [];
  return {
    lead,
    tables: [...tables, ...(matrix ? workloadTables(matrix) : []), ...roles],
    notes: [
      ...roles.map(
        () => `To change a role, set ${formatParameter("Columns", "columns", "HEADING:ROLE")}.`,
      ),
      ...(matrix ? methodNotes(matrix) : []),
    ],
  };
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
