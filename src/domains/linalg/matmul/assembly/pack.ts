/**
 * Blocks are copied into strips, each laid out in the order that a tile reads it. The last strip is
 * filled up with zeros. `stride` is the distance between the source's rows, in bytes.
 */
import { TILE_BYTES, TILE_ROWS } from "./tile";

/** Strips of A, a tile high. */
export function packRows<T>(
  from: usize,
  stride: usize,
  rows: usize,
  depth: usize,
  to: usize,
): void {
  const size = sizeof<T>();
  const stripBytes = TILE_ROWS * depth * size;
  for (let row: usize = 0; row < rows; row++) {
    const lane = row % TILE_ROWS;
    const strip = to + (row / TILE_ROWS) * stripBytes;
    if (lane == 0 && rows - row < TILE_ROWS) memory.fill(strip, 0, stripBytes);
    let target = strip + lane * size;
    let source = from + row * stride;
    for (const end = source + depth * size; source < end; source += size) {
      store<T>(target, load<T>(source));
      target += TILE_ROWS * size;
    }
  }
}

/** Strips of B, a tile wide. It goes a row at a time, so that the source is read in order. */
export function packColumns(
  from: usize,
  stride: usize,
  bytes: usize,
  depth: usize,
  to: usize,
): void {
  const stripBytes = depth * TILE_BYTES;
  const rest = bytes % TILE_BYTES;
  if (rest > 0) memory.fill(to + (bytes / TILE_BYTES) * stripBytes, 0, stripBytes);
  for (let step: usize = 0; step < depth; step++) {
    let source = from + step * stride;
    let target = to + step * TILE_BYTES;
    const end = source + bytes - rest;
    for (; source < end; source += TILE_BYTES, target += stripBytes) {
      v128.store(target, v128.load(source));
      v128.store(target, v128.load(source, 16), 16);
      v128.store(target, v128.load(source, 32), 32);
    }
    for (let at: usize = 0; at < rest; at += 4) store<u32>(target + at, load<u32>(source + at));
  }
}
