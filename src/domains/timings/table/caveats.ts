/** What the reading of a table had to assume. These go into links, so they quote nothing. */
import { groupBy } from "../../../analysis/lists";
import { isMissing } from "../../../io/cell-numbers";
import { plural } from "../../../report/format";
import type { Program } from "../answer";
import { powerOfSize } from "../results";
import { distinct, isExplicitTime } from "./column";
import { meaningOf, unitOf } from "./headings";
import { columnsOf, hasFailed, type Run, type Table } from "./runs";

const OF_SIZE = ["", "the size", "the square of the size", "the cube of the size"];

export function caveatsOn(table: Table, runs: readonly Run[], programs: Program[]): string[] {
  const times = columnsOf(table, "wall-time");
  const unitless = times.filter(({ heading }) => !table.unit && !unitOf(heading));
  const texts = unitless.flatMap(({ cells }) => cells.map(({ text }) => text));
  const cells = columnsOf(table, "wall-time", "rate").flatMap((column) => column.cells);
  const gaps = cells.filter(({ text }) => isMissing(text)).length;
  const failed = table.columns[0].cells.filter((_, row) => hasFailed(table, row)).length;
  const uncounted = distinct(runs.filter(({ count }) => count === null).map(({ row }) => row));
  const hasCounts = runs.some(({ count }) => count !== null);
  const points = programs.flatMap((program) => program.points);
  const weak = programs.find((program) => program.points.some(({ size }) => size));
  const unit = programs[0].unit ?? "core";
  const hasLayouts = groupBy(runs, ({ count }) => count).some(
    ([, own]) => distinct(own.map(({ layout }) => JSON.stringify(layout))) > programs.length,
  );
  return [
    texts.some((text) => !isMissing(text) && !isExplicitTime(text)) &&
      "The table names no unit, so its numbers were taken as times in seconds.",
    texts.some((text) => /^\d+:\d\d$/.test(text)) &&
      "A time such as 46:27 was taken as minutes and seconds.",
    columnsOf(table, "rate").length > 0 &&
      "The table gives rates. Each time shown is the inverse of one: that of one unit of its work.",
    times.some(({ heading }) => meaningOf(heading) === "cpu-time") &&
      "The only time given is CPU time, which was taken as the wall time.",
    gaps > 0 && `Left out, for holding no time: ${plural(gaps, "cell")}.`,
    failed > 0 && `Left out, for having failed: ${plural(failed, "run")}.`,
    hasCounts &&
      uncounted > 0 &&
      `Left out of the scaling, for naming no ${unit}s: ${plural(uncounted, "row")}.`,
    !hasCounts &&
      points.length > 0 &&
      "No cores are named, so those that it kept busy stand for those that it had.",
    hasLayouts && `Where one number of ${unit}s ran in several layouts, the fastest stands for it.`,
    weak !== undefined &&
      `The work was taken to be in proportion to ${OF_SIZE[powerOfSize(weak.points) ?? 1]}.`,
    hasCounts &&
      points.some(({ seconds }) => seconds.length === 1) &&
      `Some ${unit} counts have a single run, so their noise is unknown.`,
  ].filter((caveat) => caveat !== false);
}
