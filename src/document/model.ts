/** Text laid out in rows, which the page and the terminal each draw in their own way. */
export interface Table {
  caption: string;
  columns: { label: string; numeric?: boolean }[];
  rows: string[][];
}

/** A study's answer in words and tables. */
export interface Section {
  lead: string[];
  tables: Table[];
  notes: string[];
}

type Cell = string | number | null;

function tsvCell(cell: Cell): string {
  if (cell === null) return "NA";
  if (typeof cell === "number") return String(cell);
  const flat = cell.replace(/\p{Cc}/gu, " ");
  // A spreadsheet would run text that starts like a formula, even inside quotes.
  return /^\s*["=+\-@]/.test(flat) ? `'${flat}` : flat;
}

export function toTsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(tsvCell).join("\t")}\n`).join("");
}
