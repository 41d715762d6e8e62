/** A table of numbers, whole in memory, from text, a .npy file or an HDF5 dataset. */
import { fileError } from "../report/input-error";
import { contentOf, readSmallText } from "./content";
import { isNpy } from "./npy";
import { tableFromNpy } from "./numeric/from-npy";
import { tableFromText } from "./numeric/from-text";
import type { NumericTable, TableOptions } from "./numeric/table";
import type { InputFile } from "./sniff";
import { withSource } from "./source";

export { MAX_VALUES, type NumericTable } from "./numeric/table";

const MAX_TEXT_BYTES = 300e6;

export async function readNumericTable(
  { ref, kind }: InputFile,
  options: TableOptions = {},
): Promise<NumericTable> {
  if (kind === "hdf5") return (await import("./numeric/from-hdf5")).tableFromHdf5(ref, options);
  return withSource(ref, (source) => {
    const [head] = contentOf(source);
    if (head && isNpy(head)) return tableFromNpy(source, head);
    return tableFromText(ref.name, readSmallText(ref, MAX_TEXT_BYTES, "a table as text"), options);
  });
}

/** For work that cannot skip a gap. `work` completes "… needs a number in every cell". */
export function requireFinite(file: string, table: NumericTable, work: string): void {
  const { values, columns } = table;
  for (let index = 0; index < values.length; index++) {
    if (Number.isFinite(values[index])) continue;
    const place = table.placeOf(Math.floor(index / columns), index % columns);
    const found = Number.isNaN(values[index]) ? "missing (NaN)" : "infinite";
    const cause = `this value is ${found}, and ${work} needs a number in every cell.`;
    throw fileError(file, place, cause);
  }
}
