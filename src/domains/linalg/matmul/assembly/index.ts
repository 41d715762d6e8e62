import { addProduct, SCRATCH_BYTES } from "./blocked";
import { addVectorTimesMatrix, matrixTimesVector } from "./vector";

export { loops32, loops64 } from "./plain";

export function scratchBytes(): usize {
  return SCRATCH_BYTES;
}

/** C = A B, where A is m × k and B is k × n. All are row-major. */
function multiply<T>(
  a: usize,
  b: usize,
  c: usize,
  m: usize,
  k: usize,
  n: usize,
  scratch: usize,
): void {
  if (n == 1) return matrixTimesVector<T>(a, b, c, m, k);
  memory.fill(c, 0, m * n * sizeof<T>());
  if (m == 1) addVectorTimesMatrix<T>(a, b, c, k, n);
  else addProduct<T>(a, b, c, m, k, n, scratch);
}

export function tuned32(
  a: usize,
  b: usize,
  c: usize,
  m: usize,
  k: usize,
  n: usize,
  scratch: usize,
): void {
  multiply<f32>(a, b, c, m, k, n, scratch);
}

export function tuned64(
  a: usize,
  b: usize,
  c: usize,
  m: usize,
  k: usize,
  n: usize,
  scratch: usize,
): void {
  multiply<f64>(a, b, c, m, k, n, scratch);
}
