/** cProfile's printed table. It is read as a stream of words, since forums break its lines and spacing. */
import { sum } from "../../../analysis/statistics";
import { atLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { FrameTable, fromFunctions, type FunctionRow, type Profile } from "../profile";
import { chooseRun } from "./choose-run";
import { wholeLines } from "../../../io/whole-file";
import { threadCaveats } from "./pstats";

interface PrintedTable {
  total: number | null;
  /** The calls that its heading counts. */
  made?: number;
  rows: Map<number, FunctionRow>;
}

const TIME = String.raw`\d+\.\d+`;
const TOKEN = new RegExp(
  [
    String.raw`(?:(?<made>\d{1,15})\s+)?function\s+calls\s+(?:\(\d+\s+primitive\s+calls\)\s+)?in\s+(?<whole>${TIME})\s+(?:CPU\s+)?seconds`,
    String.raw`ncalls\s+tottime`,
    String.raw`(?<![\w./])(?<calls>\d{1,15})(?:/(?<primitive>\d{1,15}))?\s+(?<self>${TIME})\s+${TIME}\s+(?<total>${TIME})\s+${TIME}\s+` +
      String.raw`(?:(?<builtIn>\{[^{}]{1,300}\})|(?<file>[^\n{]{0,500}?):(?<line>\d{1,9})\((?<name>[^()\n]*)\)|(?<cut>[^\s\d][^\n]*))`,
  ].join("|"),
  "g",
);

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', nbsp: " " };

/** Undoes quoting, Markdown and HTML. */
function unmangled(line: string): string {
  return line
    .replace(/&(lt|gt|amp|quot|nbsp);/g, (_, name: string) => ENTITIES[name])
    .replace(/&#(39|x27);|[‘’]/g, "'")
    .replace(/^[>\s]+|<\/?(br|p|pre|code) ?\/?>|[|`\u200b]/g, " ")
    .replace(/\*\*(\w+)\*\*/g, "__$1__")
    .replace(/\\_\\_(\w+)\\_\\_/g, "__$1__")
    .replace(/\s+/g, " ");
}

function tablesIn(text: string, frames: FrameTable): PrintedTable[] {
  const tables: PrintedTable[] = [{ total: null, rows: new Map() }];
  for (const { groups = {} } of text.matchAll(TOKEN)) {
    const { whole, made, calls, primitive, builtIn, file, line, name, cut } = groups;
    const frame = calls
      ? file === undefined
        ? frames.numberOf((builtIn ?? cut).replace(/\s+/g, " ").trim())
        : frames.numberOf(name || "<module>", file.trim() || "<string>", Number(line))
      : null;
    const { rows } = tables[tables.length - 1];
    if (frame === null && rows.size > 0) tables.push({ total: null, rows: new Map() });
    const table = tables[tables.length - 1];
    if (whole) table.total = Number(whole);
    if (made) table.made = Number(made);
    if (frame === null) continue;
    // A forum that eats <listcomp> and <genexpr> can give two rows one name.
    const earlier = table.rows.get(frame);
    table.rows.set(frame, {
      frame,
      self: Number(groups.self) + (earlier?.self ?? 0),
      total: Math.max(Number(groups.total), earlier?.total ?? 0),
      calls: Number(calls) + (earlier?.calls ?? 0),
      primitiveCalls: Number(primitive ?? calls) + (earlier?.primitiveCalls ?? 0),
    });
  }
  return tables.filter(({ rows }) => rows.size > 0);
}

/** One run is often printed twice, in two orders. */
function isSameRun(a: PrintedTable, b: PrintedTable): boolean {
  if (a.total !== null && b.total !== null && a.total !== b.total) return false;
  const common = [...b.rows.values()].filter(({ frame }) => a.rows.has(frame));
  if (common.length === 0) return a.total !== null && a.total === b.total;
  return common.every(({ frame, calls, self, total }) => {
    const other = a.rows.get(frame);
    return other?.calls === calls && other.self === self && other.total === total;
  });
}

function runsOf(tables: readonly PrintedTable[]): PrintedTable[] {
  const runs: PrintedTable[] = [];
  for (const table of tables) {
    const same = runs.slice(-20).find((run) => isSameRun(run, table));
    if (same) {
      same.total ??= table.total;
      for (const [frame, row] of table.rows) same.rows.set(frame, row);
    } else runs.push(table);
  }
  return runs;
}

function lengthOf({ total, rows }: PrintedTable): number {
  return total ?? sum(Array.from(rows.values(), ({ self }) => self));
}

function unreadCaveats(lines: readonly string[]): string[] {
  const isUnread = (line: string, index: number): boolean =>
    /^ ?[\d/]+ \S+ \S+ \S+ \S+ (\{|.*:\d+\()/.test(line) &&
    `${line} ${lines[index + 1]}`.search(TOKEN) !== Number(line.startsWith(" "));
  const unread = lines.flatMap((line, index) => (isUnread(line, index) ? [index] : []));
  if (unread.length === 0) return [];
  return [
    `${plural(unread.length, "damaged row")} could not be read, the first on ${atLine(unread[0] + 1)}.`,
  ];
}

export function read(source: ByteSource, wanted?: number): Profile {
  const table = new FrameTable(source.name);
  const lines = wholeLines(source).map(unmangled);
  const runs = runsOf(tablesIn(lines.join("\n"), table));
  if (runs.length === 0) {
    throw fileError(source.name, null, "this has cProfile's heading but none of its rows.");
  }
  const choice = chooseRun(source.name, runs.map(lengthOf), wanted);
  const { total, made, rows } = runs[choice.index];
  const functions = [...rows.values()];
  const caveats = [...unreadCaveats(lines), ...choice.caveats];
  if (total === null) {
    caveats.push(
      "The line with the total is missing, so shares are of the time that the rows show.",
    );
  } else caveats.push(...threadCaveats(functions, table, total));
  return {
    ...fromFunctions(table, functions, "s"),
    total,
    language: "Python",
    caveats,
    details: {
      ...choice.details,
      ...(sum(functions.map(({ calls }) => calls ?? 0)) === made && { hasEveryRow: true }),
    },
    otherRuns: runs.filter((run) => run.rows !== rows).map((run) => [...run.rows.values()]),
  };
}
