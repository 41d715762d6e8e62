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
