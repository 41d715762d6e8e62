/** A tile is this many rows of two vectors. Its sums and operands fill x86's 16 registers. */
export const TILE_ROWS: usize = 4;

function addRow<T>(at: usize, left: v128, right: v128): void {
  v128.store(at, v128.add<T>(v128.load(at), left));
  v128.store(at, v128.add<T>(v128.load(at, 16), right), 16);
}

/** Adds the product of two packed strips to the tile at `c`, whose rows are `stride` bytes apart. */
export function addTile<T>(a: usize, b: usize, depth: usize, c: usize, stride: usize): void {
  let left0 = i32x4.splat(0);
  let left1 = left0;
  let left2 = left0;
  let left3 = left0;
  let right0 = left0;
  let right1 = left0;
  let right2 = left0;
  let right3 = left0;
  const end = b + depth * 32;
  do {
    let left = v128.load(b);
    let right = v128.load(b, 16);
    let factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 3 * sizeof<T>());
    left3 = v128.add<T>(left3, v128.mul<T>(factor, left));
    right3 = v128.add<T>(right3, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += 32;

    // The same again, for a tenth more speed. Without this branch between the two, V8 would do all
    // the loads first, and run out of registers.
    if (b >= end) break;
    left = v128.load(b);
    right = v128.load(b, 16);
    factor = v128.load_splat<T>(a);
    left0 = v128.add<T>(left0, v128.mul<T>(factor, left));
    right0 = v128.add<T>(right0, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, sizeof<T>());
    left1 = v128.add<T>(left1, v128.mul<T>(factor, left));
    right1 = v128.add<T>(right1, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 2 * sizeof<T>());
    left2 = v128.add<T>(left2, v128.mul<T>(factor, left));
    right2 = v128.add<T>(right2, v128.mul<T>(factor, right));
    factor = v128.load_splat<T>(a, 3 * sizeof<T>());
    left3 = v128.add<T>(left3, v128.mul<T>(factor, left));
    right3 = v128.add<T>(right3, v128.mul<T>(factor, right));
    a += TILE_ROWS * sizeof<T>();
    b += 32;
  } while (b < end);
  inline.always(addRow<T>(c, left0, right0));
  inline.always(addRow<T>(c + stride, left1, right1));
  inline.always(addRow<T>(c + 2 * stride, left2, right2));
  inline.always(addRow<T>(c + 3 * stride, left3, right3));
}
