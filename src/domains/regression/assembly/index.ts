// The sums of model.ts for y − X * beta, in float64. X is column-major, and `rows` is a multiple
// of 4: rows of zeros add nothing.

/** Rows whose residuals, with their part of every column, stay in the cache. */
const BLOCK_BYTES: usize = 512 * 8;
const RESIDUALS = memory.data(512 * 8, 16);

function addProduct(total: v128, a: v128, b: v128): v128 {
  return f64x2.add(total, f64x2.mul(a, b));
}

function addTo(target: usize, a: v128, b: v128): void {
  const both = f64x2.add(a, b);
  store<f64>(target, load<f64>(target) + f64x2.extract_lane(both, 0) + f64x2.extract_lane(both, 1));
}

// The last two columns finish the residuals, so their sums are taken from registers. With one
// column, both addresses are the same and `beta1` is 0.
function finishBlock(
  from: usize,
  x0: usize,
  x1: usize,
  bytes: usize,
  beta0: f64,
  beta1: f64,
  squares: usize,
  sum0: usize,
  sum1: usize,
  keep: bool,
): void {
  const minus0 = f64x2.splat(-beta0);
  const minus1 = f64x2.splat(-beta1);
  let sa = f64x2.splat(0),
    sb = sa,
    g0a = sa,
    g0b = sa,
    g1a = sa,
    g1b = sa;
  for (let at: usize = 0; at < bytes; at += 32) {
    const u0 = v128.load(x0 + at);
    const u1 = v128.load(x1 + at);
    const a = addProduct(addProduct(v128.load(from + at), u0, minus0), u1, minus1);
    sa = addProduct(sa, a, a);
    g0a = addProduct(g0a, a, u0);
    g1a = addProduct(g1a, a, u1);
    const v0 = v128.load(x0 + at, 16);
    const v1 = v128.load(x1 + at, 16);
    const b = addProduct(addProduct(v128.load(from + at, 16), v0, minus0), v1, minus1);
    sb = addProduct(sb, b, b);
    g0b = addProduct(g0b, b, v0);
    g1b = addProduct(g1b, b, v1);
    if (keep) {
      v128.store(RESIDUALS + at, a);
      v128.store(RESIDUALS + at, b, 16);
    }
  }
  addTo(squares, sa, sb);
  addTo(sum0, g0a, g0b);
  if (sum1 != sum0) addTo(sum1, g1a, g1b);
}

function subtractColumn(from: usize, column: usize, bytes: usize, beta: f64): void {
  const minus = f64x2.splat(-beta);
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(RESIDUALS + at, addProduct(v128.load(from + at), v128.load(column + at), minus));
  }
}

function addDotWithResiduals(column: usize, bytes: usize, target: usize): void {
  let a = f64x2.splat(0),
    b = a;
  for (let at: usize = 0; at < bytes; at += 32) {
    a = addProduct(a, v128.load(RESIDUALS + at), v128.load(column + at));
    b = addProduct(b, v128.load(RESIDUALS + at, 16), v128.load(column + at, 16));
  }
  addTo(target, a, b);
}

/** Reads X and y from memory once, and writes no array of N values. */
export function residualSums(
  x: usize,
  y: usize,
  rows: usize,
  predictors: usize,
  beta: usize,
  sums: usize,
): void {
  const columnBytes = rows << 3;
  const last = predictors - 1;
  const early = predictors > 2 ? predictors - 2 : 0;
  const beta0 = load<f64>(beta + (early << 3));
  const beta1 = last == early ? 0 : load<f64>(beta + (last << 3));
  const sum0 = sums + 8 + (early << 3);
  const sum1 = sums + 8 + (last << 3);
  memory.fill(sums, 0, (predictors + 1) << 3);
  for (let start: usize = 0; start < columnBytes; start += BLOCK_BYTES) {
    const bytes = min(BLOCK_BYTES, columnBytes - start);
    const x0 = x + early * columnBytes + start;
    const x1 = x + last * columnBytes + start;
    if (early == 0) {
      inline.always(finishBlock(y + start, x0, x1, bytes, beta0, beta1, sums, sum0, sum1, false));
      continue;
    }
    for (let k: usize = 0; k < early; k++) {
      subtractColumn(
        k == 0 ? y + start : RESIDUALS,
        x + k * columnBytes + start,
        bytes,
        load<f64>(beta + (k << 3)),
      );
    }
    inline.always(finishBlock(RESIDUALS, x0, x1, bytes, beta0, beta1, sums, sum0, sum1, true));
    for (let k: usize = 0; k < early; k++) {
      addDotWithResiduals(x + k * columnBytes + start, bytes, sums + 8 + (k << 3));
    }
  }
}
