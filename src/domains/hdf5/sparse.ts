/** What a selection costs in a compressed sparse matrix, if its entries are spread evenly. */
import type { Range, SparseFacts } from "./answer";
import { CHUNK_CACHE_BYTES, WASTEFUL } from "./cost";
import { along } from "./selection";

/** The group that a sparse matrix would be, if this dataset were one of its three. */
export function matrixAbove(path: string): string | undefined {
  return /^(.+)\/(?:data|indices|indptr)$/.exec(path)?.[1];
}

/** The axis whose lines lie one after another: rows in CSR, columns in CSC. */
export function majorAxis({ format }: SparseFacts): number {
  return format === "csr" ? 0 : 1;
}

export function transposed(matrix: SparseFacts): SparseFacts {
  return { ...matrix, format: matrix.format === "csr" ? "csc" : "csr" };
}

/** A line as it is stored, and one across those. */
export function linesOf(matrix: SparseFacts): [fast: Range[], slow: Range[]] {
  const major = majorAxis(matrix);
  return [
    along(matrix.shape, (axis) => axis !== major),
    along(matrix.shape, (axis) => axis === major),
  ];
}

/** Each stored line that a selection meets is read whole, to find the entries that it wants. */
export function sparseCost(
  matrix: SparseFacts,
  ranges: readonly Range[],
): { wanted: number; touched: number } {
  const shares = ranges.map(({ count }, axis) => count / matrix.shape[axis]);
  const bytes = matrix.entries * matrix.entryBytes;
  return {
    wanted: Math.ceil(bytes * shares[0] * shares[1]),
    touched: Math.ceil(bytes * shares[majorAxis(matrix)]),
  };
}

export function isAcrossLines(matrix: SparseFacts, ranges: readonly Range[]): boolean {
  const { wanted, touched } = sparseCost(matrix, ranges);
  const better = sparseCost(transposed(matrix), ranges);
  return touched > Math.max(WASTEFUL * wanted, CHUNK_CACHE_BYTES, 4 * better.touched);
}
