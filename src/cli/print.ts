/** All that goes to standard output. Users' text in it is never obeyed by the terminal. */
import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import type { Block } from "../document/blocks";
import { printableLines, toTerminal } from "../document/terminal";
import { onFile } from "./on-file";

const WIDTH = { least: 30, most: 100 };
const PIECE_CHARACTERS = 2 ** 15;

/** False if the reader is behind. Node's own stream drops the rest in silence when a disk fills midway. */
function write(text: string): boolean {
  const stats = fstatSync(1);
  if (process.stdout.isTTY || stats.isFIFO() || stats.isSocket()) return process.stdout.write(text);
  onFile("standard output", () => writeFileSync(1, text));
  return true;
}

export function print(blocks: readonly Block[]): void {
  const { isTTY, columns } = process.stdout;
  const width = Math.max(WIDTH.least, Math.min(columns || WIDTH.most, WIDTH.most));
  write(`${toTerminal(blocks, { width, hasStyles: isTTY && !process.env.NO_COLOR })}\n`);
}

/** JSON escapes the ASCII controls itself, but not the others that a terminal obeys. */
export function printJson(value: unknown, indent?: number): void {
  write(`${printableLines(JSON.stringify(value, null, indent))}\n`);
}

/** What `printJson(value, 2)` prints, without ever holding the text of all of `value[key]`. */
export async function printLongJson<Key extends string>(
  value: Record<Key, readonly unknown[]>,
  key: Key,
): Promise<void> {
  const items = value[key];
  if (items.length === 0) return printJson(value, 2);
  const opening = `\n  ${JSON.stringify(key)}: [`;
  const [before, after] = JSON.stringify({ ...value, [key]: [] }, null, 2).split(opening);
  let text = before + opening;
  for (const [index, item] of items.entries()) {
    // Nested twice, it is indented as in the whole.
    const nested = JSON.stringify([[item]], null, 2).slice("[\n  [".length, -"\n  ]\n]".length);
    text += index > 0 ? `,${nested}` : nested;
    if (text.length < PIECE_CHARACTERS) continue;
    await printPiece(printableLines(text));
    text = "";
  }
  await printPiece(printableLines(`${text}\n  ${after}\n`));
}

/** One piece of a long output. It waits for a slow reader, so that memory stays bounded. */
export async function printPiece(text: string): Promise<void> {
  if (!write(process.stdout.isTTY ? printableLines(text) : text))
    await once(process.stdout, "drain");
}
