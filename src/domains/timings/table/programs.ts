/** A table's runs, gathered into programs by their names, sizes and columns. */
import { groupBy, maxBy } from "../../../analysis/lists";
import { UNNAMED_PROGRAM } from "../../../analysis/scaling";
import { largest, median } from "../../../analysis/statistics";
import { formatCount, roundToDigits } from "../../../report/format";
import type { Point, Program } from "../answer";
import { describeLayout } from "../layout";
import { busyCores, WHOLE_RUN } from "../results";
import { distinct, type RoledColumn } from "./column";
import { withoutCounts } from "./counts-in-text";
import { isRepeat, labelOf, PROGRAMS, wordsOf, WORKLOADS } from "./headings";
import { columnsOf, type Run, type Table } from "./runs";

/** Part of a run's name. */
type Namer = (run: Run) => string;

function namerOf({ heading, cells }: RoledColumn, counts: readonly unknown[] = []): Namer {
  const texts = cells.map(({ text }) => text);
  const names = withoutCounts(texts, counts);
  const title = heading.replace(/^parameter_/, "");
  return ({ row }) =>
    /^[\d.,]+$/.test(texts[row]) && title ? `${title} ${texts[row]}` : names[row];
}

/** Whether two of its names meet at one count. */
function separates(namer: Namer, runs: readonly Run[]): boolean {
  const pairs = runs.map((run) => `${run.count} ${namer(run)}`);
  return distinct(pairs) > distinct(runs.map(({ count }) => count));
}

/** Sweeps at several sizes are told apart by the size, and several weak sweeps by a core's share. */
function sizeNamer(column: RoledColumn, runs: readonly Run[], unit: string): Namer {
  const byShare: Namer = ({ size = 0, count }) =>
    `${formatCount(roundToDigits(size / (count ?? 1), 2))} a ${unit}`;
  const bySize = namerOf(column);
  return distinct(runs.map(byShare)) < distinct(runs.map(bySize)) ? byShare : bySize;
}

function namersOf(table: Table, runs: readonly Run[], unit: string): Namer[] {
  const counts = table.columns[0].cells.map((_, at) => runs.find(({ row }) => row === at)?.count);
  const named = columnsOf(table, "name", "size").flatMap((column) => {
    const namer = column.role === "size" ? sizeNamer(column, runs, unit) : namerOf(column, counts);
    const isProgram = PROGRAMS.test(wordsOf(column.heading)) && distinct(runs.map(namer)) > 1;
    return isProgram || separates(namer, runs) ? [namer] : [];
  });
  // On one number of cores, the layouts are what is compared.
  const byLayout: Namer = ({ layout = {} }) => describeLayout(layout);
  return distinct(counts) === 1 && separates(byLayout, runs) ? [...named, byLayout] : named;
}

function columnNamer(table: Table): Namer | undefined {
  const measures = columnsOf(table, "wall-time", "rate");
  if (measures.length < 2 || measures.every(({ heading }) => isRepeat(heading))) return undefined;
  const labels = measures.map(({ heading }) => labelOf(heading) || heading || "Times");
  const numbered = labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} ${index + 1}`,
  );
  return ({ column }) => numbered[measures.indexOf(column)];
}

function nameBy(namers: readonly (Namer | undefined)[], run: Run): string {
  return namers.flatMap((namer) => namer?.(run) || []).join(", ");
}

/** In a long table with no cores, one column of names is the build, and the others the workload. */
function buildColumn(names: readonly RoledColumn[]): RoledColumn | undefined {
  const is = (pattern: RegExp) => (column: RoledColumn) => pattern.test(wordsOf(column.heading));
  const varied = names.filter(({ cells }) => distinct(cells.map(({ text }) => text)) > 1);
  const isTemplate = ({ cells }: RoledColumn): boolean =>
    varied.length === 1 || distinct(cells.map(({ text }) => text.replace(/\d+/g, ""))) > 1;
  const others = varied.filter((column) => !is(WORKLOADS)(column));
  return (
    varied.filter(isTemplate).find(is(PROGRAMS)) ??
    others.findLast((column) => column.role === "name" && !is(PROGRAMS)(column)) ??
    varied.at(-1)
  );
}

function pointOf(cores: number, runs: readonly Run[], isWeak: boolean): Point {
  const [{ layout, size }] = runs;
  const seconds = runs.map((run) => run.seconds);
  const cpu = runs.flatMap(({ cpuSeconds }) => cpuSeconds ?? []);
  const peaks = runs.flatMap(({ peakBytes }) => peakBytes ?? []);
  return {
    cores,
    seconds,
    ...(layout && { layout }),
    ...(isWeak && { size }),
    ...(cpu.length > 0 && {
      cpuSeconds: median(cpu),
      coresUsed: roundToDigits(median(cpu) / median(seconds), 3),
    }),
    ...(peaks.length > 0 && { peakBytes: largest(peaks) }),
  };
}

/** Of several layouts of one count, the fastest stands for it. */
function pointsOf(runs: readonly Run[]): Point[] {
  const sizes = runs.flatMap(({ size }) => size ?? []);
  const isWeak = largest(sizes) > 1.05 * Math.min(...sizes);
  const points = groupBy(runs, ({ count }) => count).flatMap(([count, own]) => {
    const layouts = groupBy(own, ({ layout }) => JSON.stringify(layout));
    const each = layouts.map(([, alike]) => pointOf(count ?? 1, alike, isWeak));
    return maxBy(each, ({ seconds }) => -median(seconds)) ?? [];
  });
  return points.toSorted((a, b) => a.cores - b.cores);
}

/** The runs of one program that names no cores, as `time` gives them, on the cores that it kept busy. */
function loneProgram(runs: readonly Run[]): Program {
  const point = pointOf(1, runs, false);
  const cores = Math.max(1, busyCores(point.coresUsed ?? 1));
  return { label: UNNAMED_PROGRAM, points: [{ ...point, cores }], timings: [] };
}

export function programsOf(table: Table, runs: readonly Run[], unit: Program["unit"]): Program[] {
  const counted = runs.filter(({ count }) => count !== null);
  const names = columnsOf(table, "name", "size");
  const byColumn = columnNamer(table);
  const build = counted.length > 0 || byColumn ? undefined : buildColumn(names);
  const isLone = counted.length === 0 && !byColumn && !build;
  if (isLone && runs.some(({ cpuSeconds }) => cpuSeconds !== undefined)) return [loneProgram(runs)];

  const ofCounted = [...namersOf(table, counted, unit ?? "core"), byColumn];
  const ofOthers = [build ? namerOf(build) : byColumn];
  const ofWorkload = names
    .filter((column) => column !== build && !(build && PROGRAMS.test(wordsOf(column.heading))))
    .map((column) => namerOf(column));
  const labelOfRun: Namer = (run) =>
    nameBy(run.count === null ? ofOthers : ofCounted, run) || UNNAMED_PROGRAM;
  return groupBy(runs, labelOfRun).map(([label, own]) => {
    const others = own.filter(({ count }) => count === null);
    const workloads = groupBy(others, (run) => nameBy(ofWorkload, run) || WHOLE_RUN);
    return {
      label,
      ...(unit && { unit }),
      points: pointsOf(own.filter(({ count }) => count !== null)),
      timings: workloads.map(([name, alike]) => ({
        name,
        seconds: alike.map((run) => run.seconds),
      })),
    };
  });
}
