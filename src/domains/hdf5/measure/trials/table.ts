/** The same strings, attributes or small datasets: each on its own, and as the rows of one array. */
import { largest } from "../../../../analysis/statistics";
import { concatenate } from "../../../../io/bytes";
import { wholeRead, type Call } from "../calls";
import { scratchFile } from "../scratch-file";
import { gives, type Original, type Pair, type Side } from "./pair";

export interface TableTrial {
  fix: "fixed-strings" | "table" | "stack";
  calls: Call[];
}

const LONGEST_TABLE_BYTES = 2 ** 27;

/** So that they come in the order of the rows. */
const nameOf = (row: number): string => String(row).padStart(6, "0");

const APART: Record<TableTrial["fix"], (rows: Uint8Array[]) => Promise<Side>> = {
  async "fixed-strings"(rows) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const data = rows.map((row) => decoder.decode(row));
    const source = await scratchFile([], {
      finish: (file) => file.create_dataset({ name: "strings", data }),
    });
    return { source, calls: [wholeRead("/strings")] };
  },
  async table(rows) {
    const source = await scratchFile([], {
      finish: (file) => rows.forEach((row, at) => file.create_attribute(nameOf(at), row)),
    });
    return { source, calls: [{ op: "attributes", path: "/", most: rows.length }] };
  },
  async stack(rows) {
    const arrays = rows.map((values, at) => {
      return { path: `/${nameOf(at)}`, shape: [values.length], itemBytes: 1, values };
    });
    return { source: await scratchFile(arrays), calls: arrays.map(({ path }) => wholeRead(path)) };
  },
};

function rowsOf({ library }: Original, { fix, calls }: TableTrial): Uint8Array[] {
  if (fix === "fixed-strings") {
    // The control is written from text, so both sides get what a string that is not UTF-8 decodes to.
    const [decoder, encoder] = [new TextDecoder("utf-8", { ignoreBOM: true }), new TextEncoder()];
    return library.results(calls).map((row) => encoder.encode(decoder.decode(row)));
  }
  const rows =
    fix === "stack"
      ? calls.map((call) => concatenate(library.results([call])))
      : library.results(calls);
  return rows.filter(({ length }) => length > 0);
}

/** Null if the table would be empty or too large. */
export async function tablePair(original: Original, trial: TableTrial): Promise<Pair | null> {
  const rows = rowsOf(original, trial);
  const width = largest(rows.map(({ length }) => length)) || 1;
  if (rows.length === 0 || width * rows.length > LONGEST_TABLE_BYTES) return null;
  const values = new Uint8Array(width * rows.length);
  for (const [row, bytes] of rows.entries()) values.set(bytes, row * width);
  const table = { path: "/table", shape: [rows.length], itemBytes: width, values };
  const control = await APART[trial.fix](rows);
  const fixed = { source: await scratchFile([table]), calls: [wholeRead(table.path)] };
  return { control, fixed, agrees: (await gives(control, rows)) && (await gives(fixed, [values])) };
}
