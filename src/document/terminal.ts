import { largest } from "../analysis/statistics";
import { isEmpty, type Block } from "./blocks";
import type { Table } from "./model";
import { unicodeEscape } from "./quoting";

export interface Screen {
  /** In characters. Paragraphs wrap there; tables and code do not. */
  width: number;
  hasStyles: boolean;
}

/** Control characters in a name could move the cursor, recolour the screen or reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape);
}

export function printableLines(text: string): string {
  return text.replace(/[^\n]+/g, printable);
}

function wrapped(text: string, width: number): string {
  const lines = printable(text).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.join("\n");
}

function indented(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, " ".repeat(spaces));
}

function grid({ columns, rows }: Table): string {
  const cells = [columns.map(({ label }) => label), ...rows].map((row) => row.map(printable));
  const widths = columns.map((_, column) => largest(cells.map((row) => row[column].length)));
  const line = (row: string[]): string =>
    row
      .map((cell, column) => cell[columns[column].numeric ? "padStart" : "padEnd"](widths[column]))
      .join("  ")
      .trimEnd();
  const rule = widths.map((width) => "-".repeat(width));
  return cells.toSpliced(1, 0, rule).map(line).join("\n");
}

function write(block: Block, screen: Screen): string {
  const bold = (text: string): string => (screen.hasStyles ? `\x1b[1m${text}\x1b[22m` : text);
  switch (block.kind) {
    case "title":
    case "heading":
      return bold(wrapped(block.text, screen.width));
    case "paragraph":
      return wrapped(block.text, screen.width);
    case "notes":
      return block.notes.map((note) => wrapped(note, screen.width)).join("\n");
    case "table":
      return `${bold(printable(block.table.caption))}\n${indented(grid(block.table), 2)}`;
    case "code":
      return indented(printableLines(block.text), 4);
    case "indented":
      return indented(toTerminal(block.blocks, { ...screen, width: screen.width - 2 }), 2);
  }
}

/** A blank line parts the blocks, except after a title or a heading. */
export function toTerminal(blocks: readonly Block[], screen: Screen): string {
  return blocks
    .filter((block) => !isEmpty(block))
    .map(
      (block) => write(block, screen) + (["title", "heading"].includes(block.kind) ? "\n" : "\n\n"),
    )
    .join("")
    .trimEnd();
}
