export type Random = () => number;

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** Numbers in [0, 1) that depend on the keys alone, so any worker can draw any example's share. */
export function randomFor(...keys: number[]): Random {
  let state = keys.reduce((hash, key) => mix(hash + key + 0x9e3779b9), 0);
  return () => mix((state = (state + 0x9e3779b9) >>> 0)) / 2 ** 32;
}

export function shuffle<Item>(items: Item[], random: Random): Item[] {
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
