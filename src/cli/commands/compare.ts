import { basename } from "node:path";
import {
  caveatsOf,
  compareReports,
  overlaidCurves,
  type ReportComparison,
} from "../../analysis/compare/compare";
import { functionChanges, isProfile, type FunctionChanges } from "../../analysis/compare/functions";
import { methodNotes, verdictSentences } from "../../analysis/compare/verdicts";
import { hasRegression, judgementsOf } from "../../analysis/compare/workloads";
import { toCsv, toMarkdown } from "../../document/comparison";
import { differenceTable, functionTable, workloadTables } from "../../document/tables/comparison";
import { scalingTable } from "../../document/tables/timings";
import { blocks, bold, json, paragraph, printable, table } from "../../document/terminal";
import { readSmallText } from "../../io/content";
import { sniff } from "../../io/sniff";
import { quote } from "../../report/format";
import { InputError } from "../../report/input-error";
import { MAX_REPORT_BYTES } from "../../report/parse";
import type { Report } from "../../report/schema";
import { chooseStudy, isSavedReport } from "../../session/choose";
import { identify } from "../../session/identify";
import { openLink } from "../../session/open-report";
import { readSavedReport } from "../../session/saved-report";
import { command, JSON_OPTION } from "../command";
import { fileAt } from "../files";
import { clearProgress } from "../progress";
import { runInTerminal } from "../run";

const usage = "compare BASELINE OTHER… [options]";
const FUNCTIONS_IN_JSON = 50;

function isLink(text: string): boolean {
  return /^\s*(https?:|#\S*report=)|^report=\d|^\S*[#&]report=/.test(text);
}

/** A file is opened once, since it may be a pipe. */
async function reportOf(operand: string): Promise<Report> {
  if (isLink(operand)) return openLink(operand);
  const ref = fileAt(operand);
  if (isLink(sniff(ref).text)) return openLink(readSmallText(ref, MAX_REPORT_BYTES, "a link"));
  const files = await identify([ref]);
  if (isSavedReport(files[0])) return readSavedReport(ref);
  return (await runInTerminal({ ...chooseStudy(files), settings: {} })).report;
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
  return others.map((other) =>
    isProfile(baseline) && isProfile(other) ? functionChanges(baseline, other) : null,
  );
}

function asText(reports: readonly Report[], comparison: ReportComparison): string {
  const { sides, differences } = comparison;
  const tables = [
    differenceTable(differences, sides),
    ...(reports.length > 1 ? overlaidCurves(reports, sides) : []).map(({ title, curves }) => ({
      ...scalingTable(curves),
      caption: `Scaling of “${title}”`,
    })),
    ...changesOf(reports).flatMap((changes, index) =>
      changes ? [functionTable(changes, [sides[0], sides[index + 1]])] : [],
    ),
    ...workloadTables(comparison),
  ];
  const notes = [...methodNotes(comparison), ...caveatsOf(reports, sides)];
  return blocks([
    ...tables.filter(({ rows }) => rows.length > 0).map(table),
    notes.map((note) => paragraph(note)).join("\n"),
    bold(paragraph(`Verdict: ${verdictSentences(comparison).join(". ")}.`)),
  ]);
}

function asJson(reports: readonly Report[], comparison: ReportComparison): string {
  return json({
    ...comparison,
    verdicts: verdictSentences(comparison),
    regression: hasRegression(comparison),
    notes: [...methodNotes(comparison), ...caveatsOf(reports, comparison.sides)],
    changes: changesOf(reports).map(
      (each) => each && { ...each, functions: each.functions.slice(0, FUNCTIONS_IN_JSON) },
    ),
  });
}

const EXPORTS = new Map([
  ["markdown", toMarkdown],
  ["csv", toCsv],
]);

export default command({
  summary: "set Reports, links or profiles side by side",
  usage,
  about:
    "Compares saved Reports, links, profiles or any other file that a study runs on. The first is the\nbaseline. One Report is enough if it timed several commands.",
  options: {
    format: { value: "markdown|csv", help: "print the table of times for a wiki or a spreadsheet" },
    "fail-on-regression": { help: "exit with status 1 if anything is slower than the baseline" },
    json: JSON_OPTION,
  },
  async run(operands, { format, "fail-on-regression": isGate, json: wantsJson }) {
    const exporter = EXPORTS.get(format?.toLowerCase() ?? "");
    if (format !== undefined && !exporter)
      throw new InputError(`--format must be markdown or csv, not ${quote(format)}.`);
    if (exporter && wantsJson) throw new InputError("Choose either --format or --json.");
    if (operands.length === 0) throw new InputError(`Usage: whyslow ${usage}`);

    const reports: Report[] = [];
    for (const operand of operands) reports.push(await reportOf(operand));
    clearProgress();
    const comparison = compareReports(reports, sourcesOf(operands));
    if (comparison.sides.length < 2)
      throw new InputError(`Name at least two things to compare. Usage: whyslow ${usage}`);
    const isRegression = hasRegression(comparison);
    if (isGate && !isRegression && judgementsOf(comparison).length === 0)
      throw new InputError("These have no timing in common, so no regression could be seen.");

    if (exporter) process.stdout.write(exporter(comparison).replace(/[^\n]+/g, printable));
    else console.log((wantsJson ? asJson : asText)(reports, comparison));
    if (isGate && isRegression) process.exitCode = 1;
  },
});
