/**
 * How many blocks hold all of `total` headers, when `seen` of them lay in `distinct` blocks. The more
 * headers share a block, the more often a sample lands in one twice; this inverts that expectation.
 */
export function estimateBlocks(
  seen: number,
  distinct: number,
  total: number,
  inFile: number,
): number {
  if (seen >= total || seen === 0) return distinct;
  const expected = (blocks: number): number =>
    blocks * (1 - (1 - seen / total) ** (total / blocks));
  let [low, high] = [distinct, Math.max(distinct, Math.min(total, inFile))];
  while (high - low > 0.5) {
    const middle = (low + high) / 2;
    if (expected(middle) < distinct) low = middle;
    else high = middle;
  }
  return Math.round(high);
}
