/**
 * Twelve chains that do not wait for each other, half multiplying and half adding, as a matrix
 * product does. `one` is an argument so that the compiler cannot fold them away.
 */
function spin<T>(rounds: i32, one: T): T {
  const by = v128.splat<T>(one);
  let m0 = by;
  let m1 = v128.add<T>(m0, by);
  let m2 = v128.add<T>(m1, by);
  let m3 = v128.add<T>(m2, by);
  let m4 = v128.add<T>(m3, by);
  let m5 = v128.add<T>(m4, by);
  let a0 = m0;
  let a1 = m1;
  let a2 = m2;
  let a3 = m3;
  let a4 = m4;
  let a5 = m5;
  for (let round = 0; round < rounds; round++) {
    m0 = v128.mul<T>(m0, by);
    a0 = v128.add<T>(a0, by);
    m1 = v128.mul<T>(m1, by);
    a1 = v128.add<T>(a1, by);
    m2 = v128.mul<T>(m2, by);
    a2 = v128.add<T>(a2, by);
    m3 = v128.mul<T>(m3, by);
    a3 = v128.add<T>(a3, by);
    m4 = v128.mul<T>(m4, by);
    a4 = v128.add<T>(a4, by);
    m5 = v128.mul<T>(m5, by);
    a5 = v128.add<T>(a5, by);
  }
  const products = v128.add<T>(
    v128.add<T>(v128.add<T>(m0, m1), v128.add<T>(m2, m3)),
    v128.add<T>(m4, m5),
  );
  const sums = v128.add<T>(
    v128.add<T>(v128.add<T>(a0, a1), v128.add<T>(a2, a3)),
    v128.add<T>(a4, a5),
  );
  return v128.extract_lane<T>(v128.add<T>(products, sums), 0);
}

export function spin32(rounds: i32, one: f32): f32 {
  return spin<f32>(rounds, one);
}

export function spin64(rounds: i32, one: f64): f64 {
  return spin<f64>(rounds, one);
}

function cacheLine(at: usize): v128 {
  const front = v128.or(v128.load(at), v128.load(at, 16));
  return v128.or(front, v128.or(v128.load(at, 32), v128.load(at, 48)));
}

/** In four streams, since one alone does not keep the memory busy. */
export function read(from: usize, bytes: usize): i32 {
  const apart = bytes / 4;
  let seen = i32x4.splat(0);
  for (const end = from + apart; from < end; from += 64) {
    seen = v128.or(seen, inline.always(cacheLine(from)));
    seen = v128.or(seen, inline.always(cacheLine(from + apart)));
    seen = v128.or(seen, inline.always(cacheLine(from + 2 * apart)));
    seen = v128.or(seen, inline.always(cacheLine(from + 3 * apart)));
  }
  return i32x4.extract_lane(seen, 0);
}

/** Reads the first half and writes the second. */
export function copy(from: usize, bytes: usize): void {
  let to = from + bytes / 2;
  for (const end = to; from < end; from += 64, to += 64) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
    v128.store(to, v128.load(from, 48), 48);
  }
}
