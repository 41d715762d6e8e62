/** What Julia's Profile.print() writes, as a tree or flat. Each row is a line of code, cut to the terminal's width. */
import { maxBy } from "../../../analysis/lists";
import { sum } from "../../../analysis/statistics";
import type { ByteSource } from "../../../io/source";
import { plural } from "../../../report/format";
import { FrameTable, fromFunctions, type FunctionRow, type Profile } from "../profile";
import { wholeLines } from "../../../io/whole-file";
import { Samples } from "./samples";

interface Row {
  name: string;
  file: string;
  line: number;
  depth: number;
  count: number;
  /** A tree's own column is passed over, since `mincount` and `maxdepth` hide rows but not their time. */
  self: number;
}

const TREE = /^ *\d*╎(?<indent>[ ╎]*(?:\+(?<deeper>\d{1,6}) )?)(?<count>\d{1,15}) +(?<rest>.*)/;
const TREE_PLACE = /^(?<file>.*?):(?<line>\d{1,9}|\?)[; ] *(?<name>.*)/;
const FLAT =
  /^ *(?<count>\d{1,15}) +(?<self>\d{1,15}) (?<file>\S.*?) +(?<line>\d{1,9}|\?) (?<name>.+)/;

/** A thread without work sleeps here, and is sampled all the same. */
const SLEEP = /^(poptask|task_done_hook|wait)$/;
const ABOVE_SLEEP = /^(_trywait|wait_forever)$|profile_(printing_)?listen/;

/** Without its signature. A closure is written as a type in brackets. */
const nameIn = (text: string): string =>
  (/^\(::(?:\w+\.)*var"([^"…]+)/.exec(text)?.[1] ?? text.replace(/(?<=.)\(.*/, "")).trim();

function rowIn(text: string): Row | [] {
  const tree = TREE.exec(text)?.groups;
  const place = tree ? TREE_PLACE.exec(tree.rest)?.groups : FLAT.exec(text.slice(0, 2000))?.groups;
  const count = tree?.count ?? place?.count;
  if (!count) return [];
  return {
    name: nameIn(place?.name ?? tree?.rest ?? "") || "…",
    file: place?.file ?? "",
    line: Number(place?.line) || 0,
    depth: tree ? tree.indent.length + Number(tree.deeper ?? 0) : -1,
    count: Number(count),
    self: Number(place?.self ?? 0),
  };
}

/** Beyond this many different texts, completing each from the others would take too long. */
const MOST_COMPLETED = 3000;

/** Deeper rows have less room, so one path or name is cut in several ways. Each becomes the longest that fits it. */
function completions(texts: readonly string[]): Map<string, string> {
  const all = [...new Set(texts)].slice(0, MOST_COMPLETED);
  return new Map(
    all.flatMap((text) => {
      const [start, end] = text.split("…");
      if (end === undefined) return [];
      const fits = all.filter((other) => other.startsWith(start) && other.endsWith(end));
      const longest = maxBy(fits, (other) => other.length + (other.includes("…") ? 0 : 1e6));
      const isSure = fits.filter((other) => !other.includes("…")).length < 2;
      return isSure ? [[text, longest ?? text] as const] : [];
    }),
  );
}

function completed(rows: readonly Row[]): Row[] {
  const files = completions(rows.map(({ file }) => file));
  const keys = rows.map(
    ({ file, name }) => `${(files.get(file) ?? file).replace("…", "")}\n${name}`,
  );
  const names = completions(keys);
  return rows.map((row, at) => ({
    ...row,
    file: files.get(row.file) ?? row.file,
    name: (names.get(keys[at]) ?? keys[at]).split("\n")[1],
  }));
}

const inBase = ({ file, name }: Row, names: RegExp): boolean =>
  file.startsWith("@Base") && names.test(name);

function fromTree(file: string, rows: readonly Row[]): { profile: Profile; idle: number } {
  const samples = new Samples(file);
  const open: { row: Row; place: number; self: number }[] = [];
  let idle = 0;
  function closeTo(depth: number): void {
    for (let last; (last = open.at(-1)) && last.row.depth >= depth; open.pop()) {
      if (inBase(last.row, SLEEP)) idle += Math.max(0, last.self);
      else if (last.self > 0)
        samples.add(
          open.map(({ place }) => place),
          last.self,
        );
    }
  }
  for (const row of rows) {
    closeTo(row.depth);
    if (open.length > 0) open[open.length - 1].self -= row.count;
    open.push({ row, place: samples.placeOf(row.name, row.file, row.line), self: row.count });
  }
  closeTo(0);
  return { profile: samples.finish("samples"), idle };
}

function fromFlat(file: string, rows: readonly Row[]): { profile: Profile; idle: number } {
  const table = new FrameTable(file);
  const working = rows.filter((row) => !inBase(row, SLEEP) && !inBase(row, ABOVE_SLEEP));
  const whole = sum(working.map(({ self }) => self));
  const functions: FunctionRow[] = [];
  for (const { name, file: path, self, count } of working) {
    const frame = table.numberOf(name, path);
    const row = (functions[frame] ??= { frame, self: 0, total: 0, calls: null });
    row.self += self;
    row.total = Math.min(whole, row.total + count);
  }
  const profile = fromFunctions(table, functions, "samples");
  profile.caveats.push(
    "A flat listing has no stacks, and counts a recursive function's total more than once. Profile.print() without format=:flat gives a flame graph and lines.",
  );
  return { profile, idle: sum(rows.map(({ self }) => self)) - whole };
}

export function read(source: ByteSource): Profile {
  const rows = completed(wholeLines(source).flatMap(rowIn));
  const tree = rows.filter(({ depth }) => depth >= 0);
  const { profile, idle } =
    tree.length > 0 ? fromTree(source.name, tree) : fromFlat(source.name, rows);
  if (idle > 0) profile.caveats.push(`Left out: ${plural(idle, "sample")} of threads that slept.`);
  return { ...profile, language: "Julia" };
}
