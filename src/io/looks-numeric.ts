import type { Sniffed } from "./sniff";

const NUMBER = /^[(+−$€£-]*(\d[\d.]*|\.\d+)([ed][+-]?\d+)?[%)]?$/i;

/** The heading of a column that says when each row was taken, with or without a unit. */
export const TIME_HEADING =
  /^(t|time|time_?step|step|tick|day|week|month|quarter|year|period|epoch|dat(e|um)|datetime|timestamp)([ _]?[([]?(m?s|sec|seconds|min|h|days)[)\]]?)?$/i;

/** The heading of a regression's response. */
export const RESPONSE_HEADING = /^(y|response|outcome|target)$/i;

/** The words of a text's first line that is no comment. */
export function firstHeadings({ kind, text }: Sniffed): string[] {
  if (kind !== "text") return [];
  return /^[^#\r\n].*/m.exec(text)?.[0].match(/[^\s,;|"]+/g) ?? [];
}

/** NumPy's code for the elements of a .npy file, such as "f8", or null for any other file. */
export function npyTypeOf({ head, text }: Sniffed): string | null {
  if (head[0] !== 0x93 || !text.startsWith("NUMPY", 1)) return null;
  return /['"]descr['"]:\s*['"][<>|=]?(\w+)/.exec(text)?.[1] ?? "";
}

/** Whether a file starts like one that numeric-table.ts reads. An HDF5 file's start does not tell. */
export function looksNumeric(file: Sniffed): boolean {
  if (npyTypeOf(file) !== null) return true;
  if (file.kind !== "text") return false;
  const lines = file.text.split(/[\r\n]+/, 60).filter((line) => /^\s*[^#\s]/.test(line));
  const numeric = lines.filter((line) => {
    const cells = line.split(/[\s,;|"]+/, 40).filter((cell) => /\w/.test(cell));
    const numbers = cells.filter((cell) => NUMBER.test(cell)).length;
    // A date, a time and a name may stand beside one number, but a sentence may not.
    return numbers > 0 && cells.length - numbers <= Math.max(3, numbers);
  });
  return numeric.length > 0 && 2 * numeric.length >= lines.length - 3;
}
