/**
 * Householder reflections on the columns of a matrix, which lie `stride` bytes apart. Lengths are in
 * bytes, and are whole vectors: a reflector is padded with zeros to make them so.
 */

function total(sums: v128): f64 {
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

function addScaled(sums: v128, at: usize, factor: v128): v128 {
  return f64x2.add(sums, f64x2.mul(v128.load(at), factor));
}

function addScaledTo(at: usize, x: v128, factor: v128): void {
  v128.store(at, f64x2.add(v128.load(at), f64x2.mul(x, factor)));
}

/** Adds to each of four columns its own multiple of `x`. */
function addMultiples(
  x: usize,
  bytes: usize,
  a0: usize,
  stride: usize,
  f0: f64,
  f1: f64,
  f2: f64,
  f3: f64,
): void {
  const by0 = f64x2.splat(f0);
  const by1 = f64x2.splat(f1);
  const by2 = f64x2.splat(f2);
  const by3 = f64x2.splat(f3);
  for (const end = x + bytes; x < end; x += 16, a0 += 16) {
    const values = v128.load(x);
    inline.always(addScaledTo(a0, values, by0));
    inline.always(addScaledTo(a0 + stride, values, by1));
    inline.always(addScaledTo(a0 + 2 * stride, values, by2));
    inline.always(addScaledTo(a0 + 3 * stride, values, by3));
  }
}

/** A −= tau v (vᵀA), four columns at a time. Up to three beyond the last are read. */
export function reflectColumns(
  v: usize,
  bytes: usize,
  tau: f64,
  a: usize,
  stride: usize,
  columns: i32,
): void {
  for (; columns > 0; columns -= 4, a += 4 * stride) {
    let dot0 = f64x2.splat(0);
    let dot1 = dot0;
    let dot2 = dot0;
    let dot3 = dot0;
    for (let at: usize = 0; at < bytes; at += 16) {
      const values = v128.load(v + at);
      dot0 = inline.always(addScaled(dot0, a + at, values));
      dot1 = inline.always(addScaled(dot1, a + stride + at, values));
      dot2 = inline.always(addScaled(dot2, a + 2 * stride + at, values));
      dot3 = inline.always(addScaled(dot3, a + 3 * stride + at, values));
    }
    const f1 = columns > 1 ? -tau * total(dot1) : 0;
    const f2 = columns > 2 ? -tau * total(dot2) : 0;
    const f3 = columns > 3 ? -tau * total(dot3) : 0;
    addMultiples(v, bytes, a, stride, -tau * total(dot0), f1, f2, f3);
  }
}

/** A −= tau (A v) vᵀ, with A v in `spare`. Three zeros must follow `v`. */
export function reflectRows(
  v: usize,
  bytes: usize,
  tau: f64,
  a: usize,
  stride: usize,
  columns: usize,
  spare: usize,
): void {
  memory.fill(spare, 0, bytes);
  for (let column: usize = 0; column < columns; column += 4) {
    const first = a + column * stride;
    const by0 = v128.load64_splat(v + 8 * column);
    const by1 = v128.load64_splat(v + 8 * column, 8);
    const by2 = v128.load64_splat(v + 8 * column, 16);
    const by3 = v128.load64_splat(v + 8 * column, 24);
    for (let at: usize = 0; at < bytes; at += 16) {
      let sums = inline.always(addScaled(v128.load(spare + at), first + at, by0));
      sums = inline.always(addScaled(sums, first + stride + at, by1));
      sums = inline.always(addScaled(sums, first + 2 * stride + at, by2));
      v128.store(spare + at, inline.always(addScaled(sums, first + 3 * stride + at, by3)));
    }
  }
  for (let column: usize = 0; column < columns; column += 4) {
    const at = v + 8 * column;
    addMultiples(
      spare,
      bytes,
      a + column * stride,
      stride,
      -tau * load<f64>(at),
      -tau * load<f64>(at, 8),
      -tau * load<f64>(at, 16),
      -tau * load<f64>(at, 24),
    );
  }
}
