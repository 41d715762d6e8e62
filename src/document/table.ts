import type { Table } from "./model";

interface Column<Row> {
  label: string;
  numeric?: boolean;
  cell: (row: Row, index: number) => string;
}

export function text<Row>(label: string, cell: Column<Row>["cell"]): Column<Row> {
  return { label, cell };
}

export function numeric<Row>(label: string, cell: Column<Row>["cell"]): Column<Row> {
  return { label, numeric: true, cell };
}

/** A column that is `false` is left out. */
export function tableOf<Row>(
  caption: string,
  rows: readonly Row[],
  columns: readonly (Column<NoInfer<Row>> | false)[],
): Table {
  const shown = columns.filter((column) => column !== false);
  return {
    caption,
    columns: shown.map(({ cell: _, ...heading }) => heading),
    rows: rows.map((row, index) => shown.map(({ cell }) => cell(row, index))),
  };
}
