/**
 * Copies a block into strips `width` wide, each laid out in the order that the tile reads it. The
 * last strip is filled up with zeros. `across` and `along` are the source's steps, in bytes.
 */
export function pack<T>(
  from: usize,
  across: usize,
  along: usize,
  count: usize,
  depth: usize,
  width: usize,
  to: usize,
): void {
  const size = sizeof<T>();
  const stripBytes = width * depth * size;
  const rowBytes = width * size;
  let done: usize = 0;
  if (across == size && rowBytes == 32) {
    // A row at a time, so that the source is read in order.
    const strips = count / width;
    for (let step: usize = 0; step < depth; step++) {
      let source = from + step * along;
      let target = to + step * 32;
      for (let strip: usize = 0; strip < strips; strip++, source += 32, target += stripBytes) {
        v128.store(target, v128.load(source));
        v128.store(target, v128.load(source, 16), 16);
      }
    }
    done = strips * width;
    to += strips * stripBytes;
  }
  for (; done < count; done += width, to += stripBytes) {
    if (count - done < width) memory.fill(to, 0, stripBytes);
    for (let lane: usize = 0, lanes = min(width, count - done); lane < lanes; lane++) {
      let source = from + (done + lane) * across;
      const end = to + stripBytes;
      for (let target = to + lane * size; target < end; target += rowBytes, source += along) {
        store<T>(target, load<T>(source));
      }
    }
  }
}
