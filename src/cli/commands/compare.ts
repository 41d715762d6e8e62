import { basename } from "node:path";
import { Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import {
  caveatsOf,
  compareReports,
  overlaidCurves,
  type ReportComparison,
} from "../../analysis/compare/compare";
import { functionChanges, type FunctionChanges } from "../../analysis/compare/functions";
import { methodNotes, verdictSentences } from "../../analysis/compare/verdicts";
import { hasRegression, judgementsOf } from "../../analysis/compare/workloads";
import { notes, table, title, type Block } from "../../document/blocks";
import { comparisonAsCsv, comparisonAsMarkdown } from "../../document/comparison";
import { differenceTable, functionTable, workloadTables } from "../../document/tables/comparison";
import { scalingTable } from "../../document/tables/timings";
import { printableLines } from "../../document/terminal";
import { readSmallText } from "../../io/content";
import { sniff } from "../../io/sniff";
import { InputError } from "../../report/input-error";
import { MAX_REPORT_BYTES } from "../../report/parse";
import type { Report } from "../../report/schema";
import { chooseStudy, isSavedReport } from "../../session/choose";
import { identify } from "../../session/identify";
import { openLinks } from "../../session/open-report";
import { readSavedFile } from "../../session/saved-report";
import { fileAt } from "../files";
import { JSON_OUTPUT } from "../options";
import { print, printJson } from "../print";
import { clearProgress } from "../progress";
import { runInTerminal } from "../run";

const FUNCTIONS_IN_JSON = 50;

function isLink(text: string): boolean {
  return /^\s*(https?:|#\S*report=)|^report=\d|^\S*[#&]report=/.test(text);
}

/** A link or a saved file may hold a whole comparison. A file is opened once, since it may be a pipe. */
async function reportsOf(operand: string): Promise<Report[]> {
  if (isLink(operand)) return openLinks(operand);
  const ref = fileAt(operand);
  if (isLink(sniff(ref).text)) return openLinks(readSmallText(ref, MAX_REPORT_BYTES, "a link"));
  const files = await identify([ref]);
  if (isSavedReport(files[0])) return (await readSavedFile(ref)).reports;
  return [(await runInTerminal({ ...chooseStudy(files), settings: {} })).report];
}

/** Files go by their names, with their folders only where the names are alike. */
function sourcesOf(operands: readonly string[]): (string | undefined)[] {
  const names = operands.map((operand) => basename(operand));
  const areDistinct = new Set(names).size === names.length;
  return operands.map((operand, index) =>
    isLink(operand) ? undefined : areDistinct ? names[index] : operand,
  );
}

/** For each Report but the baseline; null unless both are profiles. */
function changesOf([baseline, ...others]: readonly Report[]): (FunctionChanges | null)[] {
  return others.map((other) => functionChanges(baseline, other));
}

function asBlocks(reports: readonly Report[], comparison: ReportComparison): Block[] {
  const { sides, differences } = comparison;
  const tables = [
    differenceTable(differences, sides),
    ...(reports.length > 1 ? overlaidCurves(reports, sides) : []).map((overlay) => ({
      ...scalingTable(overlay.curves),
      caption: `Scaling of “${overlay.title}”`,
    })),
    ...changesOf(reports).flatMap((changes, index) =>
      changes ? [functionTable(changes, [sides[0], sides[index + 1]])] : [],
    ),
    ...workloadTables(comparison),
  ];
  return [
    ...tables.map(table),
    notes([...methodNotes(comparison), ...caveatsOf(reports, sides)]),
    title(`Verdict: ${verdictSentences(comparison).join(". ")}.`),
  ];
}

function asJson(reports: readonly Report[], comparison: ReportComparison): object {
  return {
    ...comparison,
    verdicts: verdictSentences(comparison),
    regression: hasRegression(comparison),
    notes: [...methodNotes(comparison), ...caveatsOf(reports, comparison.sides)],
    changes: changesOf(reports).map(
      (each) => each && { ...each, functions: each.functions.slice(0, FUNCTIONS_IN_JSON) },
    ),
  };
}

const EXPORTS = { markdown: comparisonAsMarkdown, csv: comparisonAsCsv };

function parseFormat(text: string): keyof typeof EXPORTS {
  const format = text.toLowerCase();
  if (format === "markdown" || format === "csv") return format;
  throw new InvalidArgumentError("It must be markdown or csv.");
}

export const command = new Command("compare")
  .summary("set Reports, links or profiles side by side")
  .description(
    "Compares saved Reports, links, profiles or any other file that a study runs on. The first is the baseline. One Report is enough if it timed several commands.",
  )
  .argument("<report...>")
  .addOption(
    new Option("--format <markdown|csv>", "print the table of times for a wiki or a spreadsheet")
      .argParser(parseFormat)
      .conflicts("json"),
  )
  .option("--fail-on-regression", "exit with status 1 if anything is slower than the baseline")
  .addOption(JSON_OUTPUT)
  .action(async (operands, { format, failOnRegression, json }) => {
    const sets: Report[][] = [];
    for (const operand of operands) sets.push(await reportsOf(operand));
    const reports = sets.flat();
    const sources = sourcesOf(operands).flatMap((source, at) =>
      sets[at].map(() => (sets[at].length === 1 ? source : undefined)),
    );
    clearProgress();
    const comparison = compareReports(reports, sources);
    if (comparison.sides.length < 2) throw new InputError("Name at least two things to compare.");
    const isRegression = hasRegression(comparison);
    if (failOnRegression && !isRegression && judgementsOf(comparison).length === 0)
      throw new InputError("These have no timing in common, so no regression could be seen.");

    if (format) process.stdout.write(printableLines(EXPORTS[format](comparison)));
    else if (json) printJson(asJson(reports, comparison));
    else print(asBlocks(reports, comparison));
    if (failOnRegression && isRegression) process.exitCode = 1;
  });
