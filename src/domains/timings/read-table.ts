/** Tables of times as people keep them: by cores, by workload, long or wide. */
import { groupBy } from "../../analysis/lists";
import { UNNAMED_PROGRAM } from "../../analysis/scaling";
import { median, sum } from "../../analysis/statistics";
import { isMissing, type DecimalMark } from "../../io/cell-numbers";
import { plural, quote, roundToDigits } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Point, Program } from "./answer";
import { parseDuration, secondsIn } from "./duration";
import { WHOLE_RUN } from "./results";
import { isExplicitTime, readGrid, type Cell, type Column } from "./table/grid";
import { labelOf, unitOf } from "./table/headings";
import { rolesOf, type Roles } from "./table/roles";

interface Entry {
  label: string;
  /** A number of cores, or else the name of a workload. */
  at: number | string;
  seconds: number;
  cpuSeconds?: number;
}

const MAX_PROGRAMS = 12;
const MAX_POINTS = 128;

/** A column separates programs if one of its names recurs, and two of them meet at one core count. */
function separatesPrograms({ cells }: Column, cores: Roles["cores"]): boolean {
  const rows = [...cores.keys()].filter((row) => cores[row] !== null);
  const distinct = (keyOf: (row: number) => unknown): number => new Set(rows.map(keyOf)).size;
  const names = distinct((row) => cells[row].text);
  const pairs = distinct((row) => `${cores[row]} ${cells[row].text}`);
  const counts = distinct((row) => cores[row]);
  return pairs > counts && (pairs > names || counts === 1);
}

function nameIn(columns: readonly Column[], row: number): string[] {
  return columns.map(({ heading, cells }) => {
    const { text } = cells[row];
    return /^[\d.,]+$/.test(text) && heading ? `${heading} ${text}` : text;
  });
}

function joined(parts: readonly (string | undefined)[], otherwise: string): string {
  return parts.filter(Boolean).join(", ") || otherwise;
}

function labelsOf(times: readonly Column[]): string[] {
  const labels = times.map(({ heading }) => labelOf(heading) || heading || "Times");
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} ${index + 1}`,
  );
}

function entriesOf(
  roles: Roles,
  secondsAt: (column: Column, row: number) => number | null,
): Entry[] {
  const { cores, times, areRepeats, cpuTimes, names } = roles;
  const isWide = times.length > 1 && !areRepeats;
  const separating = names.filter((column) => separatesPrograms(column, cores));
  const hasCores = cores.some((count) => count !== null);
  const headings = labelsOf(times);
  return times.flatMap((column, index) => {
    const heading = isWide ? headings[index] : "";
    return cores.flatMap((count, row): Entry[] => {
      const seconds = secondsAt(column, row);
      if (seconds === null) return [];
      if (count === null) {
        const words = nameIn(names, row);
        // In a long table with no cores, the last column of names is the build.
        const build = isWide || hasCores ? heading : words.pop();
        return [{ label: joined([build], UNNAMED_PROGRAM), at: joined(words, WHOLE_RUN), seconds }];
      }
      const cpu = isWide ? [] : cpuTimes.flatMap((each) => secondsAt(each, row) ?? []);
      // Slurm's CPUTime is only cores × wall time.
      const isCharged = count > 1 && Math.abs(sum(cpu) / (count * seconds) - 1) < 1e-9;
      const cpuSeconds = cpu.length > 0 && !isCharged ? sum(cpu) : undefined;
      const label = joined([...nameIn(separating, row), heading], UNNAMED_PROGRAM);
      return [{ label, at: count, seconds, cpuSeconds }];
    });
  });
}

function pointOf(cores: number, entries: readonly Entry[]): Point {
  const seconds = entries.map((entry) => entry.seconds);
  const cpu = entries.flatMap(({ cpuSeconds }) => cpuSeconds ?? []);
  if (cpu.length === 0) return { cores, seconds };
  const coresUsed = roundToDigits(median(cpu) / median(seconds), 3);
  return { cores, seconds, cpuSeconds: median(cpu), coresUsed };
}

function programOf(label: string, entries: readonly Entry[]): Program {
  const groups = groupBy(entries, ({ at }) => at);
  return {
    label,
    points: groups
      .flatMap(([at, runs]) => (typeof at === "number" ? [pointOf(at, runs)] : []))
      .toSorted((a, b) => a.cores - b.cores),
    timings: groups.flatMap(([at, runs]) =>
      typeof at === "string" ? [{ name: at, seconds: runs.map(({ seconds }) => seconds) }] : [],
    ),
  };
}

/** These go into links, so they quote nothing. */
function caveatsOn({ cores, times, names }: Roles, programs: Program[], unit?: string): string[] {
  const unitless = times.filter(({ heading }) => !unit && !unitOf(heading));
  const texts = unitless.flatMap(({ cells }) => cells.map(({ text }) => text));
  const gaps = times.flatMap(({ cells }) => cells).filter(({ text }) => isMissing(text)).length;
  const uncounted = cores.filter((count) => count === null).length;
  const hasCores = uncounted < cores.length;
  const growsWithCores = ({ cells }: Column): boolean =>
    cells.every(({ text }) => /^[\d.,]+$/.test(text)) &&
    new Set(cells.map(({ text }) => text)).size > 1;
  return [
    texts.some((text) => !isMissing(text) && !isExplicitTime(text)) &&
      "The table names no unit, so its numbers were taken as times in seconds.",
    texts.some((text) => /^\d+:\d\d$/.test(text)) &&
      "A time such as 46:27 was taken as minutes and seconds.",
    gaps > 0 && `Left out, for holding no time: ${plural(gaps, "cell")}.`,
    hasCores &&
      uncounted > 0 &&
      `Left out of the scaling, for naming no cores: ${plural(uncounted, "row")}.`,
    hasCores &&
      names.some((column) => growsWithCores(column) && !separatesPrograms(column, cores)) &&
      "A column of numbers was not read as times. If it is the size of the work, these speed-ups are too low.",
    programs.some(({ points }) => points.some(({ seconds }) => seconds.length === 1)) &&
      "Some core counts have a single run, so their noise is unknown.",
  ].filter((caveat) => caveat !== false);
}

function secondsOf(file: string, cell: Cell, mark: DecimalMark, unit: number): number | null {
  if (isMissing(cell.text)) return null;
  const seconds = parseDuration(cell.text, mark, unit);
  if (seconds !== null && seconds >= 0 && seconds < 1e12) return roundToDigits(seconds, 9);
  const cause = `${quote(cell.text)} is not a time, such as 78.5, 78.5 s or 1:18. Leave the cell empty for a run that failed.`;
  throw fileError(file, cell.place, cause);
}

export function readTimings(
  file: string,
  text: string,
  unit?: string,
): { programs: Program[]; caveats: string[] } {
  const { columns, mark } = readGrid(file, text);
  const roles = rolesOf(file, columns);
  const usualUnit = secondsIn(unit ?? "s") ?? 1;
  const entries = entriesOf(roles, (column, row) => {
    const cell = column.cells[row];
    const seconds = secondsOf(file, cell, mark, unitOf(column.heading) ?? usualUnit);
    if (seconds !== null && seconds < 1e-12 && roles.times.includes(column))
      throw fileError(file, cell.place, "a run cannot take no time. Give it more digits.");
    return seconds;
  });
  const programs = groupBy(entries, ({ label }) => label).map(([label, own]) =>
    programOf(label, own),
  );
  if (programs.length < 2 && programs.every(({ points }) => points.length < 2)) {
    const cause =
      'there is nothing to compare. Give times for two or more core counts, under a heading such as "cores", or a column of times for each build.';
    throw fileError(file, null, cause);
  }
  const isTooLong = ({ points, timings }: Program): boolean =>
    points.length + timings.length > MAX_POINTS;
  if (programs.length > MAX_PROGRAMS || programs.some(isTooLong)) {
    const cause = `a table of times may hold at most ${MAX_PROGRAMS} programs, each with ${MAX_POINTS} core counts or workloads.`;
    throw fileError(file, null, cause);
  }
  return { programs, caveats: caveatsOn(roles, programs, unit) };
}
