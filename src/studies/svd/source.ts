/** The matrix that the file, or else the parameters, ask for. */
import { largestMagnitude, randomMatrix } from "../../domains/linalg/matrix";
import { readMatrix } from "../../domains/linalg/read-matrix";
import type { Doubles } from "../../domains/linalg/svd/decomposition";
import { formatShape } from "../../domains/linalg/words";
import type { InputFile } from "../../io/sniff";
import { formatCount } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Input } from "./answer";
import type { Params } from "./params";

const MAX_VALUES = 10_000_000;
const MAX_SHORTER_SIDE = 2048;
/** Beyond this the singular values would overflow, or lose their digits. */
const MAX_MAGNITUDE = 1e290;

function requireWithinLimits(subject: string, rows: number, columns: number): void {
  if (rows * columns <= MAX_VALUES && Math.min(rows, columns) <= MAX_SHORTER_SIDE) return;
  const cause = `a matrix of ${formatShape(rows, columns)} is too large. The limits are ${formatCount(MAX_VALUES)} numbers, and ${formatCount(MAX_SHORTER_SIDE)} on the shorter side.`;
  throw fileError(subject, null, cause);
}

export async function sourceOf(
  file: InputFile | undefined,
  { n, m = n, dataset }: Params,
): Promise<{ matrix: Doubles; input: Input; notes: string[] }> {
  if (!file) {
    requireWithinLimits("m and n", m, n);
    return {
      matrix: randomMatrix(m, n, 1),
      input: { random: true, rows: m, columns: n },
      notes: [],
    };
  }
  const { name, rows, columns, values, notes } = await readMatrix(file, dataset, "an SVD");
  requireWithinLimits(name, rows, columns);
  const most = largestMagnitude(values);
  if (most > MAX_MAGNITUDE || (most > 0 && most < 1 / MAX_MAGNITUDE)) {
    throw fileError(
      name,
      null,
      `its largest value, about ${most.toExponential(0)}, is too near the end of float64's range. Rescale it.`,
    );
  }
  return {
    matrix: { rows, columns, values },
    input: { random: false, rows, columns, file: name },
    notes,
  };
}
