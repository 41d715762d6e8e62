/** Exported tables as columns, so that numbers are compared as numbers. */

function cellsOf(text: string, separator: string) {
  const rows: (string | number)[][] = [[]];
  const cells = new RegExp(`(?:"((?:[^"]|"")*)"|([^\n${separator}]*))([\n${separator}])`, "g");
  for (const [, quoted, plain, end] of text.matchAll(cells)) {
    const cell = quoted?.replaceAll('""', '"') ?? plain;
    rows.at(-1)?.push(/^-?\d[\d.e+-]*$/.test(cell) ? Number(cell) : cell);
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

export function columnsOf(text: string, separator = ",") {
  const [header, ...rows] = cellsOf(text, separator);
  const columns = header.map((name, at) => [name, rows.map((row) => row[at])]);
  // Scripts read columns by position too.
  return { header: header.join(separator), columns: Object.fromEntries(columns) };
}
