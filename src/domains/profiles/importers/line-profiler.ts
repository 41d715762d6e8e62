/** What line_profiler prints: the lines of each chosen function, with the time of all that they call. */
import { sum } from "../../../analysis/statistics";
import { atLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import { FrameTable, fromFunctions, type Profile } from "../profile";
import { wholeLines } from "../../../io/whole-file";
import { rankedLines } from "./lines";

const NUMBER = String.raw`\d{1,18}(?:\.\d+)?(?:e[+-]?\d\d)?`;
const ROW = new RegExp(
  String.raw`^ *(\d{1,9}) +${NUMBER} +(${NUMBER}) +${NUMBER} +\d+\.\d(?: +(.*))?$`,
);
const HEADING = new RegExp(
  String.raw`^ *(?:Timer unit: (?<unit>${NUMBER}) s|Total time: (?<total>${NUMBER}) s|File: (?<file>.+)|Function: (?<name>\S+) at line (?<first>\d{1,9}))`,
);

interface Listed {
  name: string;
  file: string;
  first: number;
  total: number;
  lines: { line: number; seconds: number; code: string }[];
}

function functionsIn(source: ByteSource): Listed[] {
  const listed: Listed[] = [];
  const said: Partial<Record<string, string>> = {};
  for (const [index, text] of wholeLines(source).entries()) {
    const heading = HEADING.exec(text)?.groups ?? {};
    for (const [key, value] of Object.entries(heading)) said[key] = value ?? said[key];
    const { unit, total, file = "" } = said;
    if (heading.name) {
      if (!total)
        throw fileError(source.name, atLine(index + 1), 'this function has no "Total time".');
      listed.push({
        name: heading.name,
        file: file.trim(),
        first: Number(heading.first),
        total: Number(total),
        lines: [],
      });
      said.total = undefined;
    }
    const [, line, time, code = ""] = ROW.exec(text.trimEnd()) ?? [];
    if (line)
      listed
        .at(-1)
        ?.lines.push({ line: Number(line), seconds: Number(time) * Number(unit ?? 1), code });
  }
  // A paste may have lost the unit, but the lines add up to the total.
  for (const { lines, total } of said.unit ? [] : listed) {
    const ticks = sum(lines.map(({ seconds }) => seconds)) || 1;
    for (const each of lines) each.seconds *= total / ticks;
  }
  return listed.filter(({ total }) => total > 0);
}

export function read(source: ByteSource): Profile {
  // Of a function that was printed twice, the later listing counts.
  const table = new FrameTable(source.name);
  const listed: Listed[] = [];
  for (const each of functionsIn(source))
    listed[table.numberOf(each.name, each.file, each.first)] = each;

  // A line that names another listed function holds that one's time, which must not count twice.
  const frames = new Map(listed.map(({ name }, frame) => [name.replace(/.*\./, ""), frame]));
  const unclaimed = listed.map(({ total }) => total);
  const functions = listed.map(({ total }, frame) => ({ frame, self: total, total, calls: null }));
  for (const [caller, { lines }] of listed.entries()) {
    for (const line of lines) {
      for (const [name] of line.code
        .slice(0, 2000)
        .replace(/#.*|^def .*/, "")
        .matchAll(/[\p{L}\w]+(?=[(,)])/gu)) {
        const callee = frames.get(name);
        if (callee === undefined || callee === caller) continue;
        const total = Math.min(line.seconds, unclaimed[callee]);
        line.seconds -= total;
        unclaimed[callee] -= total;
        functions[caller].self = Math.max(0, functions[caller].self - total);
      }
    }
  }
  const rows = listed.flatMap(({ name, file, lines }) =>
    lines.map(({ line, seconds }) => ({ file, line, seconds, within: name })),
  );
  return {
    ...fromFunctions(table, functions, "s"),
    language: "Python",
    caveats: [
      "line_profiler times only the functions chosen, and adds a cost to every line, which also shows in the lines that call it. A function that is reached through an unlisted function also counts in the line that led to it.",
    ],
    details: { lines: rankedLines(rows) },
  };
}
