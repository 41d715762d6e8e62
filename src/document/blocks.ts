/** A document is a list of blocks. terminal.ts and markdown.ts each write it in their own way. */
import type { Section, Table } from "./model";

export type Block =
  | { kind: "title" | "heading" | "paragraph"; text: string }
  | { kind: "notes"; notes: readonly string[] }
  | { kind: "table"; table: Table }
  | { kind: "code"; text: string; language: string }
  /** Blocks that belong to the heading before them. */
  | { kind: "indented"; blocks: readonly Block[] };

export const title = (text: string): Block => ({ kind: "title", text });
export const heading = (text: string): Block => ({ kind: "heading", text });
export const paragraph = (text: string): Block => ({ kind: "paragraph", text });
export const notes = (list: readonly string[]): Block => ({ kind: "notes", notes: list });
export const table = (content: Table): Block => ({ kind: "table", table: content });
export const code = (text: string, language: string): Block => ({ kind: "code", text, language });

export function blocksOf(section: Section): Block[] {
  return [...section.lead.map(paragraph), ...section.tables.map(table), notes(section.notes)];
}

/** Writers leave these out, so that whoever builds a document need not. */
export function isEmpty(block: Block): boolean {
  if (block.kind === "notes") return block.notes.length === 0;
  if (block.kind === "table") return block.table.rows.length === 0;
  return block.kind === "indented" ? block.blocks.every(isEmpty) : block.text === "";
}
