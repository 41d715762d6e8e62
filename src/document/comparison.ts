/** A comparison as text to take away: Markdown for a wiki, CSV for a spreadsheet. */
import type { ReportComparison } from "../analysis/compare/compare";
import { methodNotes, verdictSentences, verdictWords } from "../analysis/compare/verdicts";
import type { Matrix } from "../analysis/compare/workloads";
import { roundToDigits } from "../report/format";
import { toTsv, type Table } from "./model";
import { differenceTable, workloadTable } from "./tables/comparison";

function markdownText(text: string): string {
  return text.replace(/\p{Cc}/gu, " ").replace(/[\\`*_[\]<>|&~$#!]/g, "\\$&");
}

function markdownTable({ columns, rows }: Table): string {
  const lines = [
    columns.map(({ label }) => markdownText(label)),
    columns.map(({ numeric }) => (numeric ? "---:" : "---")),
    ...rows.map((row) => row.map(markdownText)),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function toMarkdown(comparison: ReportComparison): string {
  const { differences, sides } = comparison;
  const parts = [
    markdownText(`${verdictSentences(comparison).join(". ")}.`),
    markdownTable(workloadTable(comparison)),
    markdownText(methodNotes(comparison).join(" ")),
    differences.length > 0 && markdownTable(differenceTable(differences, sides)),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

const CSV_HEADER = "workload,side,median,unit,runs,speed_up,low,high,verdict".split(",");

function rounded(value: number | undefined): number | "" {
  return value === undefined ? "" : roundToDigits(value, 4);
}

/** A row for each workload on each side, with plain numbers. */
export function toCsv({ sides, workloads }: Matrix): string {
  const rows = workloads.flatMap(({ name, unit, cells }) =>
    cells.flatMap((cell, side) => {
      if (!cell) return [];
      const { median, runs, against, flaw } = cell;
      const ratios = [against?.speedUp, against?.interval?.[0], against?.interval?.[1]];
      const verdict = against ? verdictWords(against) : (flaw ?? (side === 0 ? "baseline" : ""));
      return [[name, sides[side], rounded(median), unit, runs, ...ratios.map(rounded), verdict]];
    }),
  );
  // By way of TSV, whose cells are already safe from being run as formulas.
  return toTsv([CSV_HEADER, ...rows])
    .replace(/[^\t\n]+/g, (cell) => (/[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
    .replaceAll("\t", ",");
}
