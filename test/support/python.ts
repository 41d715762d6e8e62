/** A `Program` from source text and stated evidence, for testing causes without running Python. */
import type { Detector } from "../../src/domains/python/causes/detector";
import { Program } from "../../src/domains/python/program/program";
import type * as recorded from "../../src/domains/python/recording";
import { RECORDING_VERSION } from "../../src/domains/python/recording";
import { dedent } from "../../src/domains/python/syntax/edit";
import { parseModule } from "../../src/domains/python/syntax/module";
import { descendants, enclosingFunction, keyOf } from "../../src/domains/python/syntax/query";
import { enclosingLoops, statementAt } from "../../src/domains/python/syntax/query";
import type { Module } from "../../src/domains/python/syntax/tree";

type Value = recorded.Value;

export interface Evidence {
  /** By expression, on every line that has it. A plain value is the same in every trip. */
  values?: Record<string, Value | recorded.Observed>;
  /** Of each line that is hot, or is in or heads a loop. */
  trips?: number;
  /** By the function's name. */
  calls?: Record<string, Partial<recorded.Calls>>;
  /** Library frames below the hot lines, outermost first, as in "numpy:vstack". */
  inside?: string[];
  packages?: string[];
  process?: Partial<recorded.ProcessRecord>;
}

const FILE = "main.py";

export const INT: Value = { kind: "number", type: "int" };
export const FLOAT: Value = { kind: "number", type: "float" };

/** In C order. */
export function array(shape: number[], dtype = "float64"): Value {
  const sizeFrom = (axis: number): number => shape.slice(axis).reduce((a, b) => a * b, 1);
  const strides = shape.map((_, axis) => sizeFrom(axis + 1));
  const bytes = (sizeFrom(0) * Number(/\d+$/.exec(dtype)?.[0] ?? (dtype === "bool" ? 8 : 64))) / 8;
  return { kind: "array", type: "numpy.ndarray", shape, dtype, strides, bytes };
}

export function list(length: number, item = "int"): Value {
  return { kind: "list", type: "list", length, items: [item] };
}

export function changing(first: Value, last = first): recorded.Observed {
  return { first, last, compared: 10, unchanged: 0, constant: false };
}

const observed = (value: Value | recorded.Observed): recorded.Observed =>
  "kind" in value ? { ...changing(value), unchanged: 10, constant: true } : value;

/** Takes off the indentation that a template literal has in a test. */
export const python = (source: string): string =>
  `${dedent(source.replace(/^\n/, "")).trimEnd()}\n`;

function linesOf(module: Module, hot: number[], evidence: Evidence): recorded.LineRecord[] {
  const { values = {}, trips = 1000 } = evidence;
  const lines = new Map<number, recorded.LineRecord>();
  for (const node of descendants(module.body)) {
    const { line } = node;
    const once = { runs: 1, trips: 1, estimated: false };
    const record = lines.get(line) ?? {
      file: FILE,
      line,
      ...once,
      values: {},
      results: {},
      spots: [],
    };
    lines.set(line, record);
    if (hot.includes(line) || enclosingLoops(node).length > 0) record.trips = trips;
    if (enclosingLoops(statementAt(module, line) ?? node).length > 0) record.runs = trips;
    const key = keyOf(node);
    if (key === null || !Object.hasOwn(values, key)) continue;
    record.values[key] = observed(values[key]);
    if ("ctx" in node && node.ctx === "store") record.results[key] = record.values[key].last;
  }
  return [...lines.values()];
}

/** A hot line is called from the first line outside its function that calls a function of that name. */
function stackOf(module: Module, line: number): { name: string; defined: number; line: number }[] {
  const owner = enclosingFunction(statementAt(module, line)!);
  if (!owner) return [{ name: "<module>", defined: 1, line }];
  const caller = descendants(module, "Call").find(
    (call) =>
      keyOf(call.func)?.split(".").at(-1) === owner.name && enclosingFunction(call) !== owner,
  );
  const above = caller ? stackOf(module, caller.line) : [];
  return [...above, { name: owner.name, defined: owner.line, line }];
}

function samplesOf(module: Module, hot: number[], inside: string[]) {
  const functions: recorded.ProcessRecord["functions"] = [];
  const stacks: recorded.ProcessRecord["stacks"] = { parent: [], function: [], line: [] };
  const libraries = inside.map((frame) => {
    const [library, name] = frame.split(":");
    return { name, file: `/site-packages/${library}/core.py`, defined: 1, line: 0 };
  });
  const step = hot.flatMap((hotLine) => {
    const own = stackOf(module, hotLine).map((frame) => ({ ...frame, file: FILE }));
    for (const [depth, { name, file, defined, line }] of [...own, ...libraries].entries()) {
      stacks.parent.push(depth === 0 ? -1 : functions.length - 1);
      stacks.function.push(functions.length);
      stacks.line.push(line);
      functions.push({ name, file, line: defined, own: file === FILE });
    }
    return [functions.length - 1, Math.round(1e6 / hot.length)];
  });
  return { functions, stacks, step: 1, threads: [{ name: "main", steps: [step] }] };
}

/** A run of main.py for one second, shared equally among the lines that end in `# hot`. */
export function programOf(source: string, evidence: Evidence = {}): Program {
  const marked = python(source).split("\n");
  const hot = marked.flatMap((text, at) => (text.endsWith("# hot") ? at + 1 : []));
  const text = marked.map((line) => line.replace(/ *# hot$/, "")).join("\n");
  const module = parseModule(FILE, text)!;
  const { calls = {}, inside = [], packages = ["numpy", "scipy", "pandas"] } = evidence;
  const counts = { seen: 0, repeats: 0, sameObjects: 0, differed: 0, mutated: 0, opaque: 0 };
  const process: recorded.ProcessRecord = {
    pid: 2,
    parent: 1,
    host: "",
    python: "3.12.0",
    executable: "python",
    finished: true,
    start: 0,
    seconds: 1,
    cpu: 1,
    peakBytes: 1e8,
    cores: 1,
    ...samplesOf(module, hot, inside),
    usage: { cpu: [1], ready: [1], bytes: [1e8] },
    lines: linesOf(module, hot, evidence),
    calls: descendants(module, "FunctionDef")
      .filter(({ name }) => Object.hasOwn(calls, name))
      .map(({ name, line }) => ({
        file: FILE,
        line,
        name,
        ...counts,
        sampled: false,
        arguments: {},
        ...calls[name],
      })),
    effects: { removed: [], network: false, programs: [] },
    opened: [],
    sent: [],
    compiled: [],
    hdf5Reads: [],
    hdf5Lookups: [],
    threadPools: [],
    packages: Object.fromEntries(packages.map((name) => [name, null])),
    ...evidence.process,
  };
  return new Program({
    whyslowRecording: RECORDING_VERSION,
    run: {
      program: "python",
      start: 0,
      wall: 1,
      cpu: 1,
      peakBytes: 1e8,
      exitCode: 0,
      limited: false,
      cores: process.cores,
      system: "linux",
      dropped: 0,
    },
    sources: [{ file: FILE, text }],
    processes: [process],
  });
}

/** For the cause that saves most: main.py after each rewrite, or else the obstacle. Null if there is no cause. */
export function rewritten(detect: Detector, source: string, evidence?: Evidence): string[] | null {
  const [cause] = detect(programOf(source, evidence)).toSorted((a, b) => b.saving - a.saving);
  if (!cause) return null;
  const { candidates, obstacle = "" } = cause.rewrites();
  return candidates.length > 0 ? candidates.map(({ files }) => files[FILE]) : [obstacle];
}
