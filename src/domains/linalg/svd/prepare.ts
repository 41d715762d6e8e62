import type { Runnable, VariantContext } from "../../../engine/benchmark/tasks";
import { allowedError, errorsOf, type Errors } from "./accuracy";
import { decompose, type Decomposition, type Doubles } from "./decomposition";
import { plain } from "./plain";
import { tuned } from "./tuned";

export interface SvdSpec {
  id: "as-written" | "tuned";
  matrix: Doubles;
}

/** The vectors stay on the worker, where they are checked. */
export interface SvdResult extends Errors {
  s: Float64Array;
  counters: { flops: number; bytes: number };
  agrees: boolean;
}

export function prepareSvd({ id, matrix }: SvdSpec, { step }: VariantContext): Runnable<SvdResult> {
  const method = id === "tuned" ? tuned() : plain;
  let last: Decomposition;
  return {
    run: () => void (last = decompose(matrix, method, step)),
    result() {
      const errors = errorsOf(matrix, last);
      const agrees = Math.max(errors.reconstruction, errors.orthogonality) <= allowedError(matrix);
      // The least traffic there can be: A is read, and U and V are written.
      const bytes = matrix.values.byteLength + last.u.values.byteLength + last.v.values.byteLength;
      return { ...errors, s: last.s, counters: { flops: last.flops, bytes }, agrees };
    },
  };
}
