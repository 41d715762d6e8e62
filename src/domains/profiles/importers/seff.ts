/** What Slurm's seff prints of a job, or of several in a row. */
import { atLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Profile } from "../profile";
import { wholeLines } from "../../../io/whole-file";
import { parseAmount, parseDuration, profileOfJobs, type Listed } from "./jobs";

type Fields = Map<string, { text: string; line: number }>;

/** A job's lines end where one of their names comes again. */
function recordsOf(lines: readonly string[]): Fields[] {
  const records: Fields[] = [];
  for (const [index, line] of lines.entries()) {
    const [, label, text] = /^[\s>]{0,20}([a-z][a-z /-]{2,30}):(.*)/i.exec(line) ?? [];
    const name = label?.toLowerCase();
    if (!name || name === "warning") continue;
    if (records.at(-1)?.has(name) !== false) records.push(new Map());
    records.at(-1)?.set(name, { text: text.trim(), line: index + 1 });
  }
  return records.filter((fields) => fields.has("job id") || fields.has("cpu utilized"));
}

function jobOf(fields: Fields, file: string): Listed {
  const textOf = (name: string): string => fields.get(name)?.text ?? "";
  function durationOf(name: string): number | null {
    const field = fields.get(name);
    const seconds = field ? parseDuration(field.text) : null;
    if (!field || !Number.isNaN(seconds)) return seconds;
    throw fileError(file, atLine(field.line), `${quote(field.text)} is not a duration.`);
  }
  const whole = parseDuration(/ of (\S+) core-walltime/.exec(textOf("cpu efficiency"))?.[1] ?? "");
  const counted =
    parseAmount(textOf("cores")) ||
    parseAmount(textOf("nodes")) * parseAmount(textOf("cores per node"));
  const elapsed = durationOf("job wall-clock time") ?? (Math.round(whole / counted) || 0);
  // seff rounds the cores of a node down, where the nodes differ.
  const cores = (elapsed > 0 && Math.round(whole / elapsed)) || counted || null;
  const [, amount, prefix] = /^([\d.]+) ([KMGT])B/.exec(textOf("memory utilized")) ?? [];
  return {
    id: (textOf("array job id") || textOf("job id") || "unnamed").slice(0, 40),
    state: textOf("state").split(" (")[0].slice(0, 40),
    elapsed,
    cpu: durationOf("cpu utilized"),
    cores,
    nodes: parseAmount(textOf("nodes")) || null,
    maxRssBytes: parseAmount(`${amount}${prefix}`) || null,
  };
}

export function read(source: ByteSource): Profile {
  return profileOfJobs(recordsOf(wholeLines(source)).map((fields) => jobOf(fields, source.name)));
}
