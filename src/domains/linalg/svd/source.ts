/** The matrix that the file, or else the options, ask for. */
import type { InputFile } from "../../../io/sniff";
import { formatCount, formatParameter } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { formatShape } from "../describe";
import { largestMagnitude, randomMatrix } from "../matrix";
import { readMatrix } from "../read-matrix";
import type { Doubles } from "./decomposition";

const MAX_VALUES = 10_000_000;
const MAX_SHORTER_SIDE = 2048;
/** Beyond this the singular values would overflow, or lose their digits. */
const MAX_MAGNITUDE = 1e290;

function requireWithinLimits(origin: string, rows: number, columns: number): void {
  if (rows * columns <= MAX_VALUES && Math.min(rows, columns) <= MAX_SHORTER_SIDE) return;
  const cause = `a matrix of ${formatShape(rows, columns)} is too large. The limits are ${formatCount(MAX_VALUES)} numbers, and ${formatCount(MAX_SHORTER_SIDE)} on the shorter side.`;
  throw fileError(origin, null, cause);
}

export async function loadMatrix(
  file: InputFile | undefined,
  { n, m = n, dataset }: { n: number; m?: number; dataset?: string },
): Promise<{ matrix: Doubles; dtype: string; name?: string; notes: string[] }> {
  if (!file) {
    const origin = `${formatParameter("Rows m", "m")} and ${formatParameter("Columns n", "n")}`;
    requireWithinLimits(origin, m, n);
    return { matrix: randomMatrix(m, n, 1), dtype: "float64", notes: [] };
  }
  const { name, rows, columns, values, dtype, notes } = await readMatrix(file, dataset, "an SVD");
  requireWithinLimits(name, rows, columns);
  const most = largestMagnitude(values);
  if (most > MAX_MAGNITUDE || (most > 0 && most < 1 / MAX_MAGNITUDE)) {
    const cause = `its largest value, about ${most.toExponential(0)}, is too near the end of float64's range. Rescale it.`;
    throw fileError(name, null, cause);
  }
  return { matrix: { rows, columns, values }, dtype, name, notes };
}
