/** A run of consecutive items. */
export interface Range {
  from: number;
  count: number;
}

/** Cuts `items` into `parts` runs, whose lengths differ by one at most. */
export function evenShares(items: number, parts: number): Range[] {
  const start = (part: number): number => Math.floor((part * items) / parts);
  return Array.from({ length: parts }, (_, part) => ({
    from: start(part),
    count: start(part + 1) - start(part),
  }));
}
