import { readNumericTable, requireFinite } from "../../io/numeric-table";
import type { InputFile } from "../../io/sniff";
import { formatNames } from "../../report/format";
import type { Matrix } from "./matrix";

export interface Operand extends Matrix<Float64Array> {
  name: string;
  dtype: string;
  /** What was left out in reading it. These hold the user's text. */
  notes: string[];
}

/** `work` names what it is for, in the message for a gap. */
export async function readMatrix(
  file: InputFile,
  dataset: string | undefined,
  work: string,
): Promise<Operand> {
  const table = await readNumericTable(file, { dataset });
  requireFinite(file.ref.name, table, work);
  const { rows, columns, values, dtype, dropped } = table;
  const name = [file.ref.name, file.kind === "hdf5" && dataset].filter(Boolean).join(": ");
  const notes =
    dropped.length > 0 ? [`Left out of ${name}, as labels or dates: ${formatNames(dropped)}.`] : [];
  return { name, rows, columns, values, dtype, notes };
}
