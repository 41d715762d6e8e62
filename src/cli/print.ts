/** All that goes to standard output. Users' text in it is never obeyed by the terminal. */
import { once } from "node:events";
import type { Block } from "../document/blocks";
import { printableLines, toTerminal } from "../document/terminal";

const WIDTH = { least: 30, most: 100 };

export function print(blocks: readonly Block[]): void {
  const { isTTY, columns } = process.stdout;
  const width = Math.max(WIDTH.least, Math.min(columns || WIDTH.most, WIDTH.most));
  console.log(toTerminal(blocks, { width, hasStyles: isTTY && !process.env.NO_COLOR }));
}

/** JSON escapes the ASCII controls itself, but not the others that a terminal obeys. */
export function printJson(value: unknown, indent?: number): void {
  console.log(printableLines(JSON.stringify(value, null, indent)));
}

/** One piece of a long output. It waits for a slow reader, so that memory stays bounded. */
export async function printPiece(text: string): Promise<void> {
  if (!process.stdout.write(process.stdout.isTTY ? printableLines(text) : text))
    await once(process.stdout, "drain");
}
