/** CmdStan's profile CSV: a row for each block and thread. Blocks nest, but the file does not say how. */
import { roundTime } from "../../../analysis/call-tree";
import { sum } from "../../../analysis/statistics";
import { parseNumber } from "../../../io/cell-numbers";
import { atLine, detectDelimiter, rowsOf } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Block } from "../answer";
import { fromRows, type Profile } from "../profile";
import { wholeText } from "../../../io/whole-file";

const NUMBERS = [
  "total_time",
  "forward_time",
  "reverse_time",
  "chain_stack",
  "no_chain_stack",
  "autodiff_calls",
  "no_autodiff_calls",
] as const;

type Sums = Record<(typeof NUMBERS)[number], number>;

/** Adds up threads, and the chains of files that were joined. */
function sumsByName(source: ByteSource): Map<string, Sums> {
  const whole = wholeText(source);
  const delimiter = detectDelimiter(whole);
  const rows = [...rowsOf(whole, delimiter)];
  const isHeader = (cells: string[]): boolean =>
    cells.some((cell) => /^chain[_ ]stack$/i.test(cell));
  const first = rows.find(({ cells }) => isHeader(cells));
  const header = first?.cells.map((cell) => cell.toLowerCase().replaceAll(" ", "_")) ?? [];
  const missing = ["name", ...NUMBERS].find((column) => !header.includes(column));
  if (!first || missing) {
    const place = first ? atLine(first.line) : null;
    throw fileError(source.name, place, `the column ${missing} is missing.`);
  }

  const blocks = new Map<string, Sums>();
  const threads = new Set<string>();
  for (const { line, cells } of rows) {
    if (line < first.line || cells[0].startsWith("#") || isHeader(cells)) continue;
    if (cells.slice(header.length).some(Boolean)) {
      throw fileError(source.name, atLine(line), "this row has more cells than the header.");
    }
    const name = cells[header.indexOf("name")] ?? "";
    // A spreadsheet's row of sums has no thread of its own.
    const thread = cells[header.indexOf("thread_id")];
    const isSum = /^(total|sum)$/i.test(name) && !threads.has(thread) && threads.size > 0;
    if (isSum && line === rows.at(-1)?.line) continue;
    threads.add(thread);
    const sums = blocks.get(name) ?? (Object.fromEntries(NUMBERS.map((key) => [key, 0])) as Sums);
    blocks.set(name, sums);
    for (const column of NUMBERS) {
      const text = cells[header.indexOf(column)] ?? "";
      const isTime = column.endsWith("time");
      // Only a count is large enough to have its thousands grouped.
      const hasComma = isTime ? text.includes(",") : /^\d+(\.\d{3})+$/.test(text);
      const value = parseNumber(text, hasComma ? "," : ".") ?? NaN;
      if (!(value >= 0 && value < 1e15) || (!isTime && !Number.isInteger(value))) {
        const cause = `${column} must be a ${isTime ? "" : "whole "}number, not ${quote(text)}.`;
        throw fileError(source.name, atLine(line), cause);
      }
      sums[column] += value;
    }
  }
  return blocks;
}

/** The longest block, if its time and both its stacks are just over those of all the others together. */
function enclosingBlock(blocks: readonly [string, Sums][]): string | undefined {
  const [[name, outer], ...inner] = blocks;
  const of = (column: keyof Sums): number => sum(inner.map(([, sums]) => sums[column]));
  const holdsAll = (["total_time", "chain_stack", "no_chain_stack"] as const).every(
    (column) => outer[column] >= of(column),
  );
  return holdsAll && of("total_time") > 0.8 * outer.total_time ? name : undefined;
}

export function read(source: ByteSource): Profile {
  const rows = [...sumsByName(source)].sort(([, a], [, b]) => b.total_time - a.total_time);
  if (rows.length === 0) {
    throw fileError(source.name, null, 'it has no rows. Wrap statements in profile("name") { … }.');
  }
  const enclosing = enclosingBlock(rows);
  const blocks = rows.map(([name, sums]): Block => ({
    name,
    time: roundTime(sums.total_time),
    forward: roundTime(sums.forward_time),
    reverse: roundTime(sums.reverse_time),
    calls: sums.autodiff_calls + sums.no_autodiff_calls,
    stackPerGradient: (sums.chain_stack + sums.no_chain_stack) / (sums.autodiff_calls || Infinity),
    ...(name === enclosing && { enclosing: true }),
  }));
  const depthOf = (row: number): number => Number(enclosing !== undefined && row > 0);
  const sumOfRows = roundTime(sum(blocks.map(({ time }) => time)));
  return {
    ...fromRows(blocks.map((block, row) => ({ ...block, depth: depthOf(row) }))),
    total: sumOfRows,
    ...(enclosing !== undefined && { estimated: true }),
    caveats: [
      enclosing === undefined
        ? "Stan does not record how blocks nest. If one holds another, its time is counted twice."
        : `Stan does not record how blocks nest. ${quote(enclosing)} seems to hold the others, so shares are of its time.`,
    ],
    details: { blocks, sumOfRows },
  };
}
