import { isEmpty, type Block } from "./blocks";
import type { Table } from "./model";

/** One line in which nothing can become a link, an image, HTML, a mention or a table cell. */
function markdownText(text: string): string {
  return text
    .replace(/\p{Cc}+/gu, " ")
    .trim()
    .replace(
      /[\\`*[\]<>|~&@$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#=]|^[+-](?!\d)|:(?=\/\/)|(?<=www)\.|(?<=^\d+)[.)](?!\d)/gu,
      "\\$&",
    );
}

function markdownCode(code: string, language: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

function markdownTable({ caption, columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const lines = [
    line(columns.map(({ label }) => markdownText(label))),
    line(columns.map(({ numeric }) => (numeric ? "---:" : "---"))),
    ...rows.map((row) => line(row.map(markdownText))),
  ];
  return `**${markdownText(caption)}**\n\n${lines.join("\n")}`;
}

function write(block: Block): string {
  switch (block.kind) {
    case "title":
      return `## ${markdownText(block.text)}`;
    case "heading":
      return `### ${markdownText(block.text)}`;
    case "paragraph":
      return markdownText(block.text);
    case "notes":
      return block.notes.map((note) => `- ${markdownText(note)}`).join("\n");
    case "table":
      return markdownTable(block.table);
    case "code":
      return markdownCode(block.text, block.language);
    case "indented":
      return toMarkdown(block.blocks).trimEnd();
  }
}

export function toMarkdown(blocks: readonly Block[]): string {
  const written = blocks.filter((block) => !isEmpty(block)).map(write);
  return `${written.join("\n\n")}\n`;
}
