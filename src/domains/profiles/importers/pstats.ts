/** cProfile's binary file: `(file, line, name)` to `(primitive calls, calls, self, total, callers)`. */
import type { Edge } from "../../../analysis/call-graph";
import type { ByteSource } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import { FrameTable, fromFunctions, type FunctionRow, type Profile } from "../profile";
import { withEdges } from "./estimate-tree";
import { wholeBytes } from "../../../io/whole-file";
import { unmarshal, type Marshalled } from "./marshal";
import { fromSampledLines } from "./sampled-pstats";

/** No function can take longer than the run, unless two threads' calls were mixed up. */
export function threadCaveats(
  functions: readonly FunctionRow[],
  { frames }: FrameTable,
  total: number,
): string[] {
  // Without their folders, the modules of all packages add up in one row.
  const called = functions.filter(({ frame }) => frames[frame].name !== "<module>");
  return called.some((row) => row.total > 1.1 * total + 0.002)
    ? [
        "Some totals exceed the whole run, as happens when a second thread runs under cProfile. Trust self times over totals and callers; waiting rows are probably that thread, idle.",
      ]
    : [];
}

export function read(source: ByteSource): Profile {
  const table = new FrameTable(source.name);
  const functions: FunctionRow[] = [];
  const edges: Edge[] = [];

  function fail(): never {
    const place = `function ${functions.length + 1}`;
    throw fileError(source.name, place, "this is not a row of cProfile's statistics.");
  }

  function pairsOf(dictionary: Marshalled): [frame: number, value: Marshalled][] {
    if (!Array.isArray(dictionary) || dictionary.length % 2 === 1) fail();
    return Array.from({ length: dictionary.length / 2 }, (_, pair) => {
      const key = dictionary[2 * pair];
      const [file, line, name] = Array.isArray(key) ? key : [];
      if (typeof file !== "string" || typeof name !== "string" || !Number.isInteger(line)) fail();
      const frame = table.numberOf(name, file === "~" ? "" : file, Math.max(0, Number(line)));
      return [frame, dictionary[2 * pair + 1]];
    });
  }

  function numbersOf(value: Marshalled): number[] {
    const numbers = Array.isArray(value) ? value.slice(0, 4) : [];
    const isWhole = numbers.length === 4 && numbers.slice(0, 2).every(Number.isSafeInteger);
    if (!isWhole || !numbers.every((each) => typeof each === "number" && Math.abs(each) < 1e15))
      fail();
    return numbers.map((each) => Math.max(0, Number(each)));
  }

  const bytes = wholeBytes(source);
  const stats = unmarshal(bytes, source.name);
  if (!Array.isArray(stats)) fail();
  const marker = stats.findIndex((key) => Array.isArray(key) && key[0] === "__sampled__");
  if (marker >= 0) stats.splice(marker, 2);
  for (const [frame, value] of pairsOf(stats)) {
    const [primitiveCalls, calls, self, total] = numbersOf(value);
    for (const [caller, edge] of pairsOf(Array.isArray(value) ? value[4] : null)) {
      // The module `profile` keeps only a count. In cProfile's edges, all calls come first.
      const [count, , , time] =
        typeof edge === "number"
          ? numbersOf([edge, 0, 0, (total * edge) / (calls || 1)])
          : numbersOf(edge);
      edges.push({ caller, callee: frame, calls: count, total: time });
    }
    // Rows that all refer back to one list of callers could otherwise fill the memory.
    if (edges.length > bytes.length) fail();
    functions.push({ frame, self, total, calls, primitiveCalls });
  }

  if (marker >= 0) return fromSampledLines(table, functions, edges);
  const profile = withEdges(fromFunctions(table, functions, "s"), edges);
  const caveats = threadCaveats(functions, table, profile.total ?? 0);
  return { ...profile, language: "Python", caveats };
}
