/** What `time` prints in bash, zsh, csh, BSD, GNU (also with -v) and IPython, under any captions. */
import { atLine } from "../../../io/delimited";
import { fileError } from "../../../report/input-error";
import type { Column, Grid } from "../table/column";
import { hasCountInText } from "../table/counts-in-text";

const HEADINGS = {
  wall: "Wall time (s)",
  user: "User time (s)",
  sys: "System time (s)",
  memory: "Peak memory (kB)",
  status: "Exit status",
  command: "Command",
};
type Field = keyof typeof HEADINGS;
type Fields = Partial<Record<Field, string>>;

const NUMBER = "\\d+(?:[.,]\\d+)?";
const VALUE = `(?:\\d+:)+${NUMBER}|(?:\\d+ ?(?:h|min|m) ?)*${NUMBER} ?(?:[mµμn]?s|secs?|seconds)?`;
const LABEL = "real|wall|elapsed|total|user|system|sys";
/** "user 0m1.5s", and "1.5s user". */
const PAIRS = [
  new RegExp(
    `\\b(?<label>${LABEL})(?: time)?[\\s:=]+(?<value>${VALUE})(?![\\w.:]|[\\s,;]+[\\d])`,
    "gi",
  ),
  new RegExp(`(?<![\\w.:])(?<value>${VALUE}) ?(?<label>${LABEL})\\b`, "gi"),
];
const LINES = [
  /^Command being timed: "(?<command>.*)"$/,
  /^User time \(seconds\): (?<user>\S+)/,
  /^System time \(seconds\): (?<sys>\S+)/,
  /^Elapsed \(wall clock\) time \(.*\): (?<wall>.+)/,
  /^Maximum resident set size \(kbytes\): (?<memory>\d+)/,
  /^CPU times: user (?<user>.+), sys: (?<sys>.+), total/,
  /^(?<user>[\d.]+)u (?<sys>[\d.]+)s (?<wall>[\d:.]+) /,
];
/** GNU time says this before the figures. */
const FAILURE = /^Command (?:exited with non-zero status|terminated by) (.+)/;
/** Lines of GNU time that hold nothing of use, and are no caption. */
const FILLER =
  /^(\d+inputs\+|(Percent of CPU|Average|Major|Minor|(Inv|V)oluntary|Swaps|File system|Socket|Signals|Page size|Exit status)\b.*: \S+$)/;
const LONGEST_LINE = 1000;

function fieldOf(label: string): Field {
  return /^user/i.test(label) ? "user" : /^sys/i.test(label) ? "sys" : "wall";
}

/** What a line measures, and any text before that. */
function readLine(line: string): { fields: Fields; before: string } | null {
  const whole = LINES.map((pattern) => pattern.exec(line)).find(Boolean);
  if (whole) return { fields: { ...whole.groups }, before: "" };
  const [labelFirst, valueFirst] = PAIRS.map((pattern) => [...line.matchAll(pattern)]);
  const pairs = valueFirst.length > labelFirst.length ? valueFirst : labelFirst;
  // A lone figure among other words is the program's own output.
  const isAlone = pairs.length === 1 && pairs[0][0] === line && !/^total|total$/i.test(line);
  if (pairs.length < 2 && !isAlone) return null;
  const fields: Fields = { memory: /(\d+)maxresident/.exec(line)?.[1] };
  for (const { groups = {} } of pairs) fields[fieldOf(groups.label)] = groups.value.trim();
  return { fields, before: line.slice(0, pairs[0].index).replace(/[\s:,]+$/, "") };
}

interface Timed {
  line: number;
  fields: Fields;
  /** The lines between the run before and this one. */
  above: string[];
}

function runsIn(text: string): { runs: Timed[]; below: string[] } {
  const runs: Timed[] = [];
  let above: string[] = [];
  let status: string | undefined;
  for (const [index, untrimmed] of text.split(/\r\n?|\n/).entries()) {
    const line = untrimmed.slice(0, LONGEST_LINE).trim();
    const read = readLine(line);
    if (!read) {
      status ??= FAILURE.exec(line)?.[1];
      if (/\w/.test(line) && !FILLER.test(line) && !FAILURE.test(line)) above.push(line);
      continue;
    }
    const fields = Object.fromEntries(Object.entries(read.fields).filter(([, value]) => value));
    const last = runs.at(-1);
    const isNew =
      !last || above.length > 0 || Object.keys(fields).some((name) => name in last.fields);
    if (isNew)
      runs.push({
        line: index + 1,
        fields: { ...fields, status },
        above: [...above, read.before].filter(Boolean),
      });
    else Object.assign(last.fields, fields);
    [above, status] = [[], undefined];
  }
  // A figure that the program printed itself is no run.
  return { runs: runs.filter(({ fields }) => fields.user ?? fields.sys), below: above };
}

export function isTimeOutput(text: string): boolean {
  return /user|\du /i.test(text) && runsIn(text).runs.some(({ fields }) => fields.wall);
}

/** Among what the program printed: the line that names a count, or else the command, or else the first. */
function captionAmong(lines: readonly string[]): string {
  const command = lines.findLast((line) => /(^|[$%>#\s/])time\s+\S*[./-]|[$%>] time /.test(line));
  const counted = [command ?? "", ...lines].find(hasCountInText);
  const caption = counted ?? command ?? lines[0] ?? "";
  return caption.replace(/^\S*[$%>] +(time +)?|^[#=*\s-]{2,}(?=\W|\d)|^# |[\s:=*-]+$/g, "");
}

export function readTimeOutput(file: string, text: string): Grid {
  const { runs, below } = runsIn(text);
  const cut = runs.find(({ fields }) => !fields.wall);
  if (cut) throw fileError(file, atLine(cut.line), "this run has CPU time but no wall time.");
  const areBelow = runs[0].above.length === 0 && below.some(hasCountInText);
  const rows = runs.map(({ line, fields, above }, index) => {
    const caption = captionAmong(areBelow ? (runs[index + 1]?.above ?? below) : above);
    const command = hasCountInText(caption) ? caption : (fields.command ?? caption);
    return { line, fields: { ...fields, command } };
  });
  const fields: Field[] = ["command", "wall", "user", "sys", "memory", "status"];
  const columns = fields.map((field): Column => ({
    heading: HEADINGS[field],
    cells: rows.map((row) => ({
      text: row.fields[field]?.replace(/(?<=\d),(?=\d+ ?s?$)/, ".") ?? "",
      place: atLine(row.line),
    })),
  }));
  return { columns: columns.filter(({ cells }) => cells.some((cell) => cell.text)), mark: "." };
}
