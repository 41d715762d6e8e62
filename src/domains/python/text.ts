/** A recorded program in words and tables. */
import { placeOf } from "../../analysis/library";
import { sum } from "../../analysis/statistics";
import { code, paragraph, type Block } from "../../document/blocks";
import type { Section, Table } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import { formatBytes, formatPercent, formatSeconds, plural, sentences } from "../../report/format";
import type { Finding } from "../../report/schema";
import type { Answer, Suggestion } from "./answer";

const MOST_LINES = 8;
const LONGEST_QUOTE = 60;

/** Undefined where the Report holds no source. */
export function sourceLine({ sources }: Answer, file?: string, line = 0): string | undefined {
  const source = sources?.find((each) => each.file === file);
  return source?.text.split(/\r\n?|\n/)[line - 1]?.trim();
}

export function suggestionFor({ suggestions }: Answer, finding: Finding): Suggestion | undefined {
  return suggestions?.find(
    ({ rule, file, line }) =>
      rule === finding.rule && file === finding.file && line === finding.line,
  );
}

/** What stands before a finding's evidence, and after its fix. */
export function sourceBlocks(
  finding: Finding,
  answer: Answer,
): { before: Block[]; after: Block[] } {
  const quoted = sourceLine(answer, finding.file, finding.line);
  const { title, diff, obstacle } = suggestionFor(answer, finding) ?? {};
  const isOffered = diff && answer.fixes === undefined;
  return {
    before: quoted ? [code(quoted, "python")] : [],
    after: isOffered
      ? [
          paragraph(`Not tried: ${title}. whyslow fix runs, checks and times it.`),
          code(diff, "diff"),
        ]
      : [paragraph(obstacle ? `No rewrite is offered. ${obstacle}` : "")],
  };
}

/** What a line's share is of. Lines that ran side by side add up to more than the wall time. */
export function wholeOfLines({ wall, lines }: Answer): number {
  return Math.max(wall, sum(lines.map(({ seconds }) => seconds)));
}

function lineTable(answer: Answer): Table {
  const whole = wholeOfLines(answer);
  const rows = answer.lines.slice(0, MOST_LINES).filter(({ seconds }) => seconds > 0.005 * whole);
  const quote = (line = ""): string =>
    line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line;
  return tableOf("Your lines, with the library calls that they make", rows, [
    text("Line", ({ file, line }) => placeOf({ name: "", file, line })),
    numeric("Time", ({ seconds }) => formatSeconds(seconds)),
    numeric("Share", ({ seconds }) => formatPercent(seconds / whole)),
    Boolean(answer.sources) &&
      text("Source", ({ file, line }) => quote(sourceLine(answer, file, line))),
  ]);
}

export const coresInUse = ({ cpu, wall }: Answer): string => (cpu / (wall || 1)).toFixed(1);

export function answerSection(answer: Answer): Section {
  const { wall, cpu, cores, peakBytes, processes } = answer;
  const lead = sentences(
    `It ran for ${formatSeconds(wall)} and used ${formatSeconds(cpu)} of CPU time: ${coresInUse(answer)} of ${plural(cores, "core")}.`,
    peakBytes && `Its memory peaked at ${formatBytes(peakBytes)}.`,
    processes > 1 && `The times of lines add up ${processes} processes.`,
  );
  return { lead: [lead], tables: answer.lines.length > 0 ? [lineTable(answer)] : [], notes: [] };
}
