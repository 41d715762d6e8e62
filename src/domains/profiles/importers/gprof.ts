/** What gprof prints: the flat profile, the call graph, or both. */
import { groupEdges, type Edge } from "../../../analysis/call-graph";
import { sum } from "../../../analysis/statistics";
import type { ByteSource } from "../../../io/source";
import { FrameTable, fromFunctions, type FunctionRow, type Profile } from "../profile";
import { withEdges } from "./estimate-tree";
import { wholeText } from "../../../io/whole-file";
import { linesOfCosts, type LineCost } from "./lines";

const TIME = String.raw`\d{1,12}\.\d+`;
const COUNT = String.raw`\d{1,15}`;
const NAME = String.raw`(?<name>[^\s\d].*?)(?: <cycle \d+>)? \[\d+\]$`;
const FLAT = new RegExp(
  String.raw`^ *${TIME} +${TIME} +(?<self>${TIME}) +(?:(?<calls>${COUNT}) +(?<selfEach>${TIME}) +(?<each>${TIME}) +)?(?<name>[^\s\d].*)`,
);
const PRIMARY = new RegExp(
  String.raw`^\[\d+\] +${TIME} +(?<self>${TIME}) +(?<children>${TIME}) +(?:(?<calls>${COUNT})(?:\+(?<again>${COUNT}))? +)?${NAME}`,
);
/** Calls within a cycle of recursion have no times. */
const CALLEE = new RegExp(
  String.raw`^ *(?:(?<self>${TIME}) +(?<children>${TIME}) +)?(?<calls>${COUNT})(?:/${COUNT})? +${NAME}`,
);
/** With `gprof -l`, each row is a line. */
const WITH_LINE = /^(.*) \((.+):(\d{1,9}) @ [\da-f]+\)$/;

const PER_CALL: Record<string, number> = {
  T: 1e12,
  G: 1e9,
  M: 1e6,
  K: 1e3,
  "": 1,
  m: 1e-3,
  u: 1e-6,
  n: 1e-9,
  p: 1e-12,
};

class Rows {
  readonly table: FrameTable;
  readonly functions: FunctionRow[] = [];

  constructor(file: string) {
    this.table = new FrameTable(file);
  }

  of(text: string): FunctionRow {
    const [, name = text, file] = WITH_LINE.exec(text) ?? [];
    const frame = this.table.numberOf(name, file);
    return (this.functions[frame] ??= { frame, self: 0, total: 0, calls: null });
  }
}

function readFlat(lines: readonly string[], rows: Rows, unit: number): LineCost[] {
  return lines.flatMap((line) => {
    const { name, self, calls, selfEach, each } = FLAT.exec(line)?.groups ?? {};
    if (!name) return [];
    const row = rows.of(name);
    row.self += Number(self);
    row.total += Number(self);
    if (calls) {
      row.calls = row.primitiveCalls = (row.calls ?? 0) + Number(calls);
      row.total += Math.max(0, Number(each) - Number(selfEach)) * unit * Number(calls);
    }
    return { frame: row.frame, line: Number(WITH_LINE.exec(name)?.[3] ?? 0), time: Number(self) };
  });
}

/** An entry lists a function's callers, the function, and its callees. */
function readGraph(lines: readonly string[], rows: Rows): Edge[] {
  const edges: Edge[] = [];
  const inCycles = new Set<Edge>();
  let caller: FunctionRow | undefined;
  for (const line of lines) {
    const primary = PRIMARY.exec(line)?.groups;
    const call = CALLEE.exec(line)?.groups;
    if (primary && !primary.name.startsWith("<cycle")) {
      const { name, self, children, calls = 1, again = 0 } = primary;
      caller = Object.assign(rows.of(name), {
        self: Number(self),
        total: Number(self) + Number(children),
        calls: Number(calls) + Number(again),
        primitiveCalls: Number(calls),
      });
    } else if (call && caller) {
      const total = Number(call.self ?? 0) + Number(call.children ?? 0);
      const edge = {
        caller: caller.frame,
        callee: rows.of(call.name).frame,
        calls: Number(call.calls),
        total,
      };
      edges.push(edge);
      if (!call.self && edge.callee !== edge.caller) inCycles.add(edge);
    } else if (line.trim() !== "") caller = undefined;
  }
  for (const edge of inCycles) {
    const { total, calls } = rows.functions[edge.callee];
    edge.total = (total * edge.calls) / (calls || 1);
  }
  // The function by which a cycle is entered holds all of the cycle's time.
  const entered = groupEdges(
    edges.filter((edge) => !inCycles.has(edge)),
    "callee",
  );
  for (const { callee } of inCycles) {
    const row = rows.functions[callee];
    row.total = Math.max(row.total, sum((entered[callee] ?? []).map(({ total }) => total)));
  }
  return edges;
}

export function read(source: ByteSource): Profile {
  const text = wholeText(source);
  const lines = text.split(/\r\n?|\n/).map((line) => line.replaceAll("\t", " ").trimEnd());
  const rows = new Rows(source.name);
  const costs = readFlat(lines, rows, PER_CALL[/ ([TGMKmunp]?)s\/call/.exec(text)?.[1] ?? ""]);
  const edges = costs.some(({ line }) => line) ? [] : readGraph(lines, rows);
  const flat = fromFunctions(rows.table, rows.functions, "s");
  const profile = edges.length > 0 ? withEdges(flat, edges) : flat;
  profile.caveats.push(
    "gprof does not count the time in shared libraries or in the kernel, and takes all calls of a function to be equally long.",
  );
  return { ...profile, details: { lines: linesOfCosts(profile, costs) } };
}
