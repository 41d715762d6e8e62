/** All that goes to standard output. Users' text in it is never obeyed by the terminal. */
import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import type { Block } from "../document/blocks";
import { printableLines, toTerminal } from "../document/terminal";
import { onFile } from "./on-file";

const WIDTH = { least: 30, most: 100 };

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

/** One piece of a long output. It waits for a slow reader, so that memory stays bounded. */
export async function printPiece(text: string): Promise<void> {
  if (!write(process.stdout.isTTY ? printableLines(text) : text))
    await once(process.stdout, "drain");
}
