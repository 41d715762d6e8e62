import type { Table } from "./model";

/** One line in which nothing can become a link, an image, HTML, a mention or a table cell. */
export function markdownText(text: string): string {
  return text
    .replace(/\p{Cc}+/gu, " ")
    .trim()
    .replace(
      /[\\`*[\]<>|~&@$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#+=-]|:(?=\/\/)|(?<=^\d+|www)\./gu,
      "\\$&",
    );
}

export function markdownCode(code: string, language: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

export function markdownTable({ caption, columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const lines = [
    line(columns.map(({ label }) => markdownText(label))),
    line(columns.map(({ numeric }) => (numeric ? "--:" : "---"))),
    ...rows.map((row) => line(row.map(markdownText))),
  ];
  return `**${markdownText(caption)}**\n\n${lines.join("\n")}`;
}
