/** Rows as CSV or TSV. */
import Papa from "papaparse";

type Cell = string | number | null;
type Rows = readonly (readonly Cell[])[];

/** Text stays on one line, and stays text: a spreadsheet would run a formula, even in quotes. */
function forSpreadsheet(cell: Cell): string | number {
  if (typeof cell !== "string") return cell ?? "NA";
  return cell.replace(/\p{Cc}/gu, " ").replace(/^(?=\s*["=+\-@])/, "'");
}

function write(rows: Rows, config: Papa.UnparseConfig): string {
  const cells = rows.map((row) => row.map(forSpreadsheet));
  // Joining gives one flat string, where adding would keep all of Papa's pieces alive.
  return [Papa.unparse(cells, { newline: "\n", ...config }), ""].join("\n");
}

export function toCsv(rows: Rows): string {
  // Where commas are decimal marks, a spreadsheet splits at semicolons.
  return write(rows, { quotes: (cell) => typeof cell === "string" && cell.includes(";") });
}

export function toTsv(rows: Rows): string {
  return write(rows, { delimiter: "\t" });
}
