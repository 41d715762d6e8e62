/** With one row or column, each element is used once, and packing would only add to the traffic. */

/** Sums in float32 are cut into runs, whose totals add up with far less rounding. */
const RUN_BYTES: usize = 16_384;

function total<T>(sums: v128): f64 {
  const low = <f64>v128.extract_lane<T>(sums, 0) + <f64>v128.extract_lane<T>(sums, 1);
  if (sizeof<T>() == 8) return low;
  return low + <f64>f32x4.extract_lane(sums, 2) + <f64>f32x4.extract_lane(sums, 3);
}

function addProductAt<T>(sums: v128, x: usize, y: v128): v128 {
  return v128.add<T>(sums, v128.mul<T>(v128.load(x), y));
}

/**
 * c = A b, four rows at a time. They lie a quarter of A apart, so that each of the four streams
 * through memory without a jump. Past the last row, that row is done again.
 */
export function matrixTimesVector<T>(a: usize, b: usize, c: usize, m: usize, k: usize): void {
  const size = sizeof<T>();
  const rowBytes = k * size;
  const vectorBytes = rowBytes & ~15;
  const apart = (m + 3) / 4;
  for (let row: usize = 0; row < apart; row++) {
    const a0 = a + row * rowBytes;
    const a1 = a + min(row + apart, m - 1) * rowBytes;
    const a2 = a + min(row + 2 * apart, m - 1) * rowBytes;
    const a3 = a + min(row + 3 * apart, m - 1) * rowBytes;
    let total0: f64 = 0;
    let total1: f64 = 0;
    let total2: f64 = 0;
    let total3: f64 = 0;
    let at: usize = 0;
    while (at < vectorBytes) {
      let sums0 = i32x4.splat(0);
      let sums1 = sums0;
      let sums2 = sums0;
      let sums3 = sums0;
      for (const end = min(vectorBytes, at + RUN_BYTES); at < end; at += 16) {
        const factors = v128.load(b + at);
        sums0 = inline.always(addProductAt<T>(sums0, a0 + at, factors));
        sums1 = inline.always(addProductAt<T>(sums1, a1 + at, factors));
        sums2 = inline.always(addProductAt<T>(sums2, a2 + at, factors));
        sums3 = inline.always(addProductAt<T>(sums3, a3 + at, factors));
      }
      total0 += inline.always(total<T>(sums0));
      total1 += inline.always(total<T>(sums1));
      total2 += inline.always(total<T>(sums2));
      total3 += inline.always(total<T>(sums3));
    }
    for (; at < rowBytes; at += size) {
      const factor = <f64>load<T>(b + at);
      total0 += factor * <f64>load<T>(a0 + at);
      total1 += factor * <f64>load<T>(a1 + at);
      total2 += factor * <f64>load<T>(a2 + at);
      total3 += factor * <f64>load<T>(a3 + at);
    }
    store<T>(c + row * size, <T>total0);
    store<T>(c + min(row + apart, m - 1) * size, <T>total1);
    store<T>(c + min(row + 2 * apart, m - 1) * size, <T>total2);
    store<T>(c + min(row + 3 * apart, m - 1) * size, <T>total3);
  }
}

/** c += a B, four rows of B at a time. Past the last row, the factor is zero. */
export function addVectorTimesMatrix<T>(a: usize, b: usize, c: usize, k: usize, n: usize): void {
  const size = sizeof<T>();
  const rowBytes = n * size;
  const zero = i32x4.splat(0);
  for (let row: usize = 0; row < k; row += 4) {
    const b0 = b + row * rowBytes;
    const b1 = b + min(row + 1, k - 1) * rowBytes;
    const b2 = b + min(row + 2, k - 1) * rowBytes;
    const b3 = b + min(row + 3, k - 1) * rowBytes;
    const factor0 = v128.load_splat<T>(a + row * size);
    const factor1 = row + 1 < k ? v128.load_splat<T>(a + (row + 1) * size) : zero;
    const factor2 = row + 2 < k ? v128.load_splat<T>(a + (row + 2) * size) : zero;
    const factor3 = row + 3 < k ? v128.load_splat<T>(a + (row + 3) * size) : zero;
    for (let at: usize = 0; at < rowBytes; at += 16) {
      let sums = v128.mul<T>(v128.load(b0 + at), factor0);
      sums = inline.always(addProductAt<T>(sums, b1 + at, factor1));
      sums = inline.always(addProductAt<T>(sums, b2 + at, factor2));
      sums = inline.always(addProductAt<T>(sums, b3 + at, factor3));
      // The last vector may reach past the row, where nothing must change.
      if (at + 16 > rowBytes) {
        const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        sums = v128.and(sums, i8x16.lt_u(lanes, i8x16.splat(<i8>(rowBytes - at))));
      }
      v128.store(c + at, v128.add<T>(v128.load(c + at), sums));
    }
  }
}
