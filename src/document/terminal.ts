import { largest } from "../analysis/statistics";
import type { Section, Table } from "./model";

const MAX_WIDTH = 100;

/** Control characters in a name could move the cursor, recolour the screen or reorder the line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function bold(text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? `\x1b[1m${text}\x1b[22m` : text;
}

export function paragraph(text: string, indent = ""): string {
  const width = Math.max(
    30,
    Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) - indent.length,
  );
  const lines = printable(text).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => indent + line).join("\n");
}

export function table({ caption, columns, rows }: Table): string {
  const cells = [columns.map(({ label }) => label), ...rows].map((row) => row.map(printable));
  const widths = columns.map((_, column) => largest(cells.map((row) => row[column].length)));
  const lines = cells.map((row) => {
    const padded = row.map((cell, column) =>
      cell[columns[column].numeric ? "padStart" : "padEnd"](widths[column]),
    );
    return `  ${padded.join("  ")}`.trimEnd();
  });
  const rule = `  ${widths.map((width) => "-".repeat(width)).join("  ")}`;
  return [bold(printable(caption)), lines[0], rule].concat(lines.slice(1)).join("\n");
}

export function blocks(parts: readonly string[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function section({ lead, tables, notes }: Section): string {
  return blocks([
    ...lead.map((text) => paragraph(text)),
    ...tables.map(table),
    notes.map((note) => paragraph(note)).join("\n"),
  ]);
}

/** JSON escapes the ASCII controls itself, but not the others that a terminal obeys. */
export function json(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(/[^\n]+/g, printable);
}
