// Shared by the kernels for many trios and their caller, so this file is also valid AssemblyScript.

/** Sites whose frequencies are worked out once for all trios, and stay in the cache meanwhile. */
export const TILE_SITES = 256;
/** A tile of f64, then zeros, which also keep the planes from all falling in the same cache sets. */
export const TILE_PLANE_BYTES = 8 * TILE_SITES + 64;
/** A population's planes, which planes.ts lists. */
export const TILE_BYTES = 11 * TILE_PLANE_BYTES;
/** What whole-tiles.ts keeps for a pair of populations. */
export const PAIR_BYTES = 80;
