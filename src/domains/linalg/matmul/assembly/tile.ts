/**
 * A tile is three rows of three vectors. Of the shapes that fit the 15 registers that V8 uses on x86,
 * this one has the fewest loads for its arithmetic.
 */
export const TILE_ROWS: usize = 3;
export const TILE_BYTES: usize = 48;

function addRow<T>(at: usize, left: v128, middle: v128, right: v128): void {
  v128.store(at, v128.add<T>(v128.load(at), left));
  v128.store(at, v128.add<T>(v128.load(at, 16), middle), 16);
  v128.store(at, v128.add<T>(v128.load(at, 32), right), 32);
}

/**
 * Adds the product of two packed strips to the tile at `c`, whose rows are `stride` bytes apart.
 *
 * One step is written out six times, for a fifth more speed. `a` is never zero: V8 does all the
 * loads between two branches first, and without that test it would run out of registers.
 */
export function addTile<T>(a: usize, b: usize, depth: usize, c: usize, stride: usize): void {
  let left0 = i32x4.splat(0);
  let middle0 = left0;
  let right0 = left0;
  let left1 = left0;
  let middle1 = left0;
  let right1 = left0;
  let left2 = left0;
  let middle2 = left0;
  let right2 = left0;
  const end = b + depth * TILE_BYTES;
  do {
    let left = v128.load(b);
    let middle = v128.load(b, 16);
    let right = v128.load(b, 32);
    let factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    middle0 = v128.add<T>(middle0, v128.mul<T>(factor, middle));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    if (a == 0) break;
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    middle1 = v128.add<T>(middle1, v128.mul<T>(factor, middle));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    middle2 = v128.add<T>(middle2, v128.mul<T>(factor, middle));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += TILE_BYTES;
    if (b >= end) break;

    left = v128.load(b);
    middle = v128.load(b, 16);
    right = v128.load(b, 32);
    factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    middle0 = v128.add<T>(middle0, v128.mul<T>(factor, middle));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    if (a == 0) break;
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    middle1 = v128.add<T>(middle1, v128.mul<T>(factor, middle));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    middle2 = v128.add<T>(middle2, v128.mul<T>(factor, middle));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += TILE_BYTES;
    if (b >= end) break;

    left = v128.load(b);
    middle = v128.load(b, 16);
    right = v128.load(b, 32);
    factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    middle0 = v128.add<T>(middle0, v128.mul<T>(factor, middle));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    if (a == 0) break;
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    middle1 = v128.add<T>(middle1, v128.mul<T>(factor, middle));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    middle2 = v128.add<T>(middle2, v128.mul<T>(factor, middle));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += TILE_BYTES;
    if (b >= end) break;

    left = v128.load(b);
    middle = v128.load(b, 16);
    right = v128.load(b, 32);
    factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    middle0 = v128.add<T>(middle0, v128.mul<T>(factor, middle));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    if (a == 0) break;
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    middle1 = v128.add<T>(middle1, v128.mul<T>(factor, middle));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    middle2 = v128.add<T>(middle2, v128.mul<T>(factor, middle));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += TILE_BYTES;
    if (b >= end) break;

    left = v128.load(b);
    middle = v128.load(b, 16);
    right = v128.load(b, 32);
    factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    middle0 = v128.add<T>(middle0, v128.mul<T>(factor, middle));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    if (a == 0) break;
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    middle1 = v128.add<T>(middle1, v128.mul<T>(factor, middle));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    middle2 = v128.add<T>(middle2, v128.mul<T>(factor, middle));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += TILE_BYTES;
    if (b >= end) break;

    left = v128.load(b);
    middle = v128.load(b, 16);
    right = v128.load(b, 32);
    factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    middle0 = v128.add<T>(middle0, v128.mul<T>(factor, middle));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    if (a == 0) break;
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    middle1 = v128.add<T>(middle1, v128.mul<T>(factor, middle));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    middle2 = v128.add<T>(middle2, v128.mul<T>(factor, middle));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += TILE_BYTES;
  } while (b < end);
  inline.always(addRow<T>(c, left0, middle0, right0));
  inline.always(addRow<T>(c + stride, left1, middle1, right1));
  inline.always(addRow<T>(c + 2 * stride, left2, middle2, right2));
}
