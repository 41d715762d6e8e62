/** A rotation is its cosine, its sine, and the offsets in bytes of its two columns. */
const ROTATION_BYTES: usize = 24;

function rotatePair(x: usize, y: usize, c: v128, s: v128): void {
  const first = v128.load(x);
  const second = v128.load(y);
  v128.store(x, f64x2.add(f64x2.mul(c, first), f64x2.mul(s, second)));
  v128.store(y, f64x2.sub(f64x2.mul(c, second), f64x2.mul(s, first)));
}

function rotateLine(x: usize, y: usize, c: v128, s: v128): void {
  inline.always(rotatePair(x, y, c, s));
  inline.always(rotatePair(x + 16, y + 16, c, s));
  inline.always(rotatePair(x + 32, y + 32, c, s));
  inline.always(rotatePair(x + 48, y + 48, c, s));
}

/** Applies them all to the 16 rows from `strip` on, which stay in the cache meanwhile. */
export function rotateStrip(rotations: usize, count: usize, strip: usize): void {
  for (
    const end = rotations + count * ROTATION_BYTES;
    rotations < end;
    rotations += ROTATION_BYTES
  ) {
    const c = v128.load64_splat(rotations);
    const s = v128.load64_splat(rotations, 8);
    const x = strip + load<usize>(rotations, 16);
    const y = strip + load<usize>(rotations, 20);
    inline.always(rotateLine(x, y, c, s));
    inline.always(rotateLine(x + 64, y + 64, c, s));
  }
}
