/** Filters by their registered ids. whyslow decodes all of these. */
const NAMES: Record<number, string> = {
  1: "gzip",
  2: "shuffle",
  3: "fletcher32",
  4: "szip",
  5: "n-bit",
  6: "scale-offset",
  307: "bzip2",
  32000: "lzf",
  32001: "Blosc",
  32004: "lz4",
  32008: "bitshuffle",
  32013: "zfp",
  32015: "zstd",
  32019: "JPEG",
  32022: "BitGroom",
  32023: "BitRound",
  32026: "Blosc2",
};

export const FILTER = { gzip: 1, szip: 4, bzip2: 307, blosc: 32001 };

export function isKnownFilter(id: number): boolean {
  return id in NAMES;
}

/** Ids below 256 belong to the library; the others need a plugin. */
export function isBuiltIn(id: number): boolean {
  return id < 256;
}

export function describeFilters(ids: readonly number[]): string {
  return ids.map((id) => NAMES[id] ?? `filter ${id}`).join(" + ") || "none";
}
