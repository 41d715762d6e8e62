import { contentOf } from "../content";
import { decodeElements, readNpyHeader, requireNpyData } from "../npy";
import type { ByteSource } from "../source";
import { tableShape, type NumericTable } from "./table";

function toRowMajor(values: Float64Array, rows: number, columns: number): Float64Array {
  const turned = new Float64Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      turned[row * columns + column] = values[column * rows + row];
    }
  }
  return turned;
}

export function tableFromNpy(source: ByteSource, head: Uint8Array): NumericTable {
  const header = readNpyHeader(source.name, head);
  const shape = tableShape(source.name, null, header.shape);
  const data = new Uint8Array(header.dataBytes);
  let filled = -header.dataOffset;
  for (const part of contentOf(source)) {
    data.set(part.subarray(Math.max(0, -filled), data.length - filled), Math.max(0, filled));
    filled += part.length;
    if (filled > data.length) break;
  }
  requireNpyData(source.name, header, filled);
  const stored = decodeElements(header, data);
  const values = header.order === "C" ? stored : toRowMajor(stored, shape.rows, shape.columns);
  return { ...shape, dtype: header.dtype, values };
}
