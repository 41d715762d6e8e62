/** A comparison as text to take away: Markdown for a wiki, CSV for a spreadsheet. */
import type { ReportComparison } from "../analysis/compare/compare";
import { methodNotes, verdictSentences, verdictWords } from "../analysis/compare/verdicts";
import type { TimingComparison } from "../analysis/compare/workloads";
import { roundToDigits } from "../report/format";
import { paragraph, table } from "./blocks";
import { toCsv } from "./delimited";
import { toMarkdown } from "./markdown";
import { differenceTable, workloadTable } from "./tables/comparison";

export function comparisonAsMarkdown(comparison: ReportComparison): string {
  return toMarkdown([
    paragraph(`${verdictSentences(comparison).join(". ")}.`),
    table(workloadTable(comparison)),
    paragraph(methodNotes(comparison).join(" ")),
    table(differenceTable(comparison.differences, comparison.sides)),
  ]);
}

const CSV_HEADER = "workload,side,median,unit,runs,speed_up,low,high,verdict".split(",");

function rounded(value: number | undefined): number | "" {
  return value === undefined ? "" : roundToDigits(value, 4);
}

/** A row for each workload on each side, with plain numbers. */
export function comparisonAsCsv({ sides, workloads }: TimingComparison): string {
  const rows = workloads.flatMap(({ name, unit, cells }) =>
    cells.flatMap((cell, side) => {
      if (!cell) return [];
      const { median, runs, against, flaw } = cell;
      const ratios = [against?.speedUp, against?.interval?.[0], against?.interval?.[1]];
      const verdict = against ? verdictWords(against) : (flaw ?? (side === 0 ? "baseline" : ""));
      return [[name, sides[side], rounded(median), unit, runs, ...ratios.map(rounded), verdict]];
    }),
  );
  return toCsv([CSV_HEADER, ...rows]);
}
