import type { Filter } from "../format/layout";

export const FILTER = {
  gzip: 1,
  szip: 4,
  bzip2: 307,
  lzf: 32000,
  blosc: 32001,
  lz4: 32004,
  zstd: 32015,
  blosc2: 32026,
};

/** Filters by their registered ids. */
const DECODED: Record<number, string> = {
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
  32015: "zstd",
  32022: "BitGroom",
  32023: "BitRound",
  32026: "Blosc2",
};
const NOT_DECODED: Record<number, string> = {
  305: "LZO",
  32013: "zfp",
  32017: "SZ",
  32019: "JPEG",
  32024: "SZ3",
};

/** Blosc names its codec in this setting. Its builds for WebAssembly lack these two. */
const BLOSC_CODEC = 6;
const BLOSC_LACKS: Record<number, string> = { 3: "snappy", 4: "zlib" };

function nameOf(id: number): string {
  return DECODED[id] ?? NOT_DECODED[id] ?? `filter ${id}`;
}

/** The first of these that whyslow cannot decode, by name. */
export function missingAmong(filters: readonly Filter[]): string | undefined {
  for (const { id, values } of filters) {
    if (!(id in DECODED)) return nameOf(id);
    const codec = [FILTER.blosc, FILTER.blosc2].includes(id) && BLOSC_LACKS[values[BLOSC_CODEC]];
    if (codec) return `${nameOf(id)} with ${codec}`;
  }
  return undefined;
}

/** Ids below 256 belong to the library; the others need a plugin. */
export function isBuiltIn(id: number): boolean {
  return id < 256;
}

/** h5py brings lzf along. */
export function needsPlugin(id: number): boolean {
  return !isBuiltIn(id) && id !== FILTER.lzf;
}

/** scale-offset, BitGroom and BitRound. */
const ROUNDING = [6, 32022, 32023];
const LZO = 305;

/** Whether writing values through it again is sure to keep them. */
export function isLossless(id: number): boolean {
  return id === LZO || (id in DECODED && !ROUNDING.includes(id));
}

export function describeFilters(ids: readonly number[]): string {
  return ids.map(nameOf).join(" + ") || "none";
}
