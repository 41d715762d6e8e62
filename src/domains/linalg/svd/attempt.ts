import type { Attempt } from "../../../engine/benchmark/contestants";
import { allowedError, errorsOf, type Errors } from "./accuracy";
import type { VariantId } from "./catalogue";
import { decompose, type Decomposition, type Doubles, type Step } from "./decomposition";
import { plain } from "./plain";
import { tuned } from "./tuned";

/** The vectors stay on the worker, where they are checked. */
export interface Outcome extends Errors {
  s: Float64Array;
  counters: { flops: number; bytes: number };
  agrees: boolean;
}

export function svdAttempt(id: VariantId, matrix: Doubles, step: Step): Attempt<Outcome> {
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
